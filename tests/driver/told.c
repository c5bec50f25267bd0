/* told.c: a MUSA program whose calls are refused. The test reads what it is told on stderr. */
#include <musa.h>

int
main(void)
{
    static const char machine_code[64] = "\177ELF\2\1\1";
    MUcontext context;
    MUmodule module;
    MUdeviceptr address;
    muMemAlloc(&address, 16);
    muInit(0);
    muMemAlloc(&address, 16);
    muCtxCreate(&context, 0, 0);
    muModuleLoadData(&module, machine_code);
    muGetExportTable(&(const void *){NULL}, &(MUuuid){"any table"});
    return 0;
}
