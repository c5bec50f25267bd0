/* commands.h: the commands of the `lockstep` program. Each gets the words after its name, which
 * end with NULL, and returns the exit status. */
#ifndef LS_COMMANDS_H
#define LS_COMMANDS_H

int ls_command_cc(char **words);
int ls_command_check(char **words);
int ls_command_conform(char **words);
int ls_command_debug(char **words);
int ls_command_doctor(char **words);
int ls_command_fuzz(char **words);
int ls_command_info(char **words);
int ls_command_parity(char **words);
int ls_command_profile(char **words);
int ls_command_run(char **words);

/* Runs a program as `lockstep run` does, and returns the status that a shell would give. Ctrl-C and
 * SIGTERM end the program but not the caller, which can still report on it. */
int ls_run_and_wait(char **words);

#endif
