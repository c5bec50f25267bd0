/* module_private.h: what module.c and module_variables.c share. */
#ifndef LS_MODULE_PRIVATE_H
#define LS_MODULE_PRIVATE_H

#include "runtime/core/module.h"

/* The module on one device. */
struct ls_instance {
    atomic_bool ready;
    ls_status failure; /* of opening the image, which is tried and explained once */
    const struct ls_profile *profile;
    struct ls_program *program;
    bool owns_program;      /* devices of one profile share it */
    struct ls_region *data; /* NULL if there are no variables */
};

struct ls_module {
    struct ls_object object;
    enum ls_vendor vendor;
    ls_handle context;
    const void *image;
    size_t image_size;
    void *own_image;
    pthread_mutex_t lock;
    struct ls_function *functions; /* their handles keep them alive */
    struct ls_managed *managed;
    struct ls_instance instances[LS_MAX_DEVICES];
};

ls_status ls_instance_open(struct ls_module *module, struct ls_device *device,
                           struct ls_instance **opened);

/* For a caller that holds the module's lock, or its last reference. */
ls_status ls_instance_make_variables(struct ls_module *module, struct ls_instance *instance,
                                     struct ls_device *device);
void ls_instance_remove_variables(struct ls_instance *instance);
void ls_module_free_managed(struct ls_module *module);

/* Gives the variables their first values again. */
void ls_instance_reset_variables(struct ls_module *module, const struct ls_instance *instance);

#endif
