/* error_name.c: each error code has its name, and a text. `lockstep parity` compares the texts. */
#include "conformance/support.h"

#define CODE(name) {#name, name}

static const struct code {
    const char *name;
    hipError_t value;
} codes[] = {
    CODE(hipSuccess),
    CODE(hipErrorInvalidValue),
    CODE(hipErrorOutOfMemory),
    CODE(hipErrorNotInitialized),
    CODE(hipErrorDeinitialized),
    CODE(hipErrorProfilerDisabled),
    CODE(hipErrorProfilerNotInitialized),
    CODE(hipErrorProfilerAlreadyStarted),
    CODE(hipErrorProfilerAlreadyStopped),
    CODE(hipErrorInvalidConfiguration),
    CODE(hipErrorInvalidPitchValue),
    CODE(hipErrorInvalidSymbol),
    CODE(hipErrorInvalidDevicePointer),
    CODE(hipErrorInvalidMemcpyDirection),
    CODE(hipErrorInsufficientDriver),
    CODE(hipErrorMissingConfiguration),
    CODE(hipErrorPriorLaunchFailure),
    CODE(hipErrorInvalidDeviceFunction),
    CODE(hipErrorNoDevice),
    CODE(hipErrorInvalidDevice),
    CODE(hipErrorInvalidImage),
    CODE(hipErrorInvalidContext),
    CODE(hipErrorContextAlreadyCurrent),
    CODE(hipErrorMapFailed),
    CODE(hipErrorUnmapFailed),
    CODE(hipErrorArrayIsMapped),
    CODE(hipErrorAlreadyMapped),
    CODE(hipErrorNoBinaryForGpu),
    CODE(hipErrorAlreadyAcquired),
    CODE(hipErrorNotMapped),
    CODE(hipErrorNotMappedAsArray),
    CODE(hipErrorNotMappedAsPointer),
    CODE(hipErrorECCNotCorrectable),
    CODE(hipErrorUnsupportedLimit),
    CODE(hipErrorContextAlreadyInUse),
    CODE(hipErrorPeerAccessUnsupported),
    CODE(hipErrorInvalidKernelFile),
    CODE(hipErrorInvalidGraphicsContext),
    CODE(hipErrorInvalidSource),
    CODE(hipErrorFileNotFound),
    CODE(hipErrorSharedObjectSymbolNotFound),
    CODE(hipErrorSharedObjectInitFailed),
    CODE(hipErrorOperatingSystem),
    CODE(hipErrorInvalidHandle),
    CODE(hipErrorIllegalState),
    CODE(hipErrorNotFound),
    CODE(hipErrorNotReady),
    CODE(hipErrorIllegalAddress),
    CODE(hipErrorLaunchOutOfResources),
    CODE(hipErrorLaunchTimeOut),
    CODE(hipErrorPeerAccessAlreadyEnabled),
    CODE(hipErrorPeerAccessNotEnabled),
    CODE(hipErrorSetOnActiveProcess),
    CODE(hipErrorContextIsDestroyed),
    CODE(hipErrorAssert),
    CODE(hipErrorHostMemoryAlreadyRegistered),
    CODE(hipErrorHostMemoryNotRegistered),
    CODE(hipErrorLaunchFailure),
    CODE(hipErrorCooperativeLaunchTooLarge),
    CODE(hipErrorNotSupported),
    CODE(hipErrorStreamCaptureUnsupported),
    CODE(hipErrorStreamCaptureInvalidated),
    CODE(hipErrorStreamCaptureMerge),
    CODE(hipErrorStreamCaptureUnmatched),
    CODE(hipErrorStreamCaptureUnjoined),
    CODE(hipErrorStreamCaptureIsolation),
    CODE(hipErrorStreamCaptureImplicit),
    CODE(hipErrorCapturedEvent),
    CODE(hipErrorStreamCaptureWrongThread),
    CODE(hipErrorGraphExecUpdateFailure),
    CODE(hipErrorUnknown),
    CODE(hipErrorRuntimeMemory),
    CODE(hipErrorRuntimeOther),
    CODE(hipErrorTbd),
};

/* FNV-1a. */
static uint32_t
digest(const char *text)
{
    uint32_t hash = 2166136261;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 16777619;
    return hash;
}

TABLE(error, is_named, FROM_VENDOR_CODE | NO_DEVICE, codes)
{
    EXPECT(strcmp(API(hipGetErrorName)(row->value), row->name) == 0);
    const char *text = API(hipGetErrorString)(row->value);
    EXPECT(*text != '\0');
    OBSERVE(digest(text));
}
