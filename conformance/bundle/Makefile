# Builds the conformance suite with a C compiler and a vendor's stack. ./run calls it.
#
#   VENDOR    hip, musa or cuda
#   ROOT      where the vendor's stack is installed
#   HEADERS   vendor, the default where ROOT has them; or lockstep, for the copies here
#   COMPILER  of kernels: a command, or rtc for the run-time compiler, the default if there is none
#   ARCH      of the device, if the compiler cannot tell: gfx90a, mp_31, sm_90
#
# After changing ROOT, COMPILER or ARCH, remove the folder out.

include settings.mk

ifeq ($(VENDOR),hip)
ROOT ?= $(or $(ROCM_PATH),/opt/rocm)
main_header = hip/hip_runtime_api.h
offline = $(ROOT)/bin/hipcc
kernel_options = --genco -x hip $(if $(ARCH),--offload-arch=$(ARCH))
vendor_options = -Ihip-extras -D__HIP_PLATFORM_AMD__ -DLS_HIP_BEGIN_C= -DLS_HIP_END_C=
modules = hip portable-hip
kernels = conformance/kernels.hip
else ifeq ($(VENDOR),musa)
ROOT ?= $(or $(MUSA_HOME),$(MUSA_PATH),/usr/local/musa)
main_header = musa.h
offline = $(ROOT)/bin/mcc
kernel_options = -x musa -mtgpu --cuda-device-only --offload-arch=$(or $(ARCH),mp_31)
vendor_options = -Imusa-names
else ifeq ($(VENDOR),cuda)
ROOT ?= $(or $(CUDA_HOME),$(CUDA_PATH),/usr/local/cuda)
main_header = cuda.h
offline = $(ROOT)/bin/nvcc
kernel_options = -fatbin -arch=$(or $(ARCH),native)
foreign = $(wildcard conformance/*/musa_*.c)
else
$(error VENDOR must be hip, musa or cuda)
endif
modules ?= driver runtime portable-driver
kernels ?= $(wildcard conformance/driver/*.cu conformance/runtime/*.cu)
kernels += $(wildcard conformance/portable/*.cu)

HEADERS ?= $(if $(wildcard $(ROOT)/include/$(main_header)),vendor,lockstep)
COMPILER ?= $(or $(wildcard $(offline)),rtc)

out = out/$(VENDOR)-$(HEADERS)-headers
program = $(out)/bin/lockstep-conform
library_path = $(ROOT)/lib64:$(ROOT)/lib
image_folder = $(out)/share/lockstep/conformance/$(VENDOR)
images = $(patsubst conformance/%,$(image_folder)/%.image,$(basename $(kernels)))
compile = $(CC) -std=gnu11 -fPIC -D_GNU_SOURCE -DLOCKSTEP_VERSION='"$(version)"' -I. $(CFLAGS)

all: $(program) $(modules:%=$(out)/lib/lockstep/conformance/%.so) $(images)
	@test -d "$(ROOT)" || echo "There is no $(ROOT). If the stack is elsewhere, give ROOT=FOLDER."

program:
	@echo $(program)

library-path:
	@echo $(library_path)

$(program): $(addprefix conformance/,backend.c case.c catalog.c) \
		$(wildcard conformance/runner/*.c conformance/report/*.c base/*.c)
	@mkdir -p $(@D)
	@echo "Building the suite for $(VENDOR) in $(ROOT). Headers: $(HEADERS). Kernels: $(COMPILER)."
	$(compile) -O1 -DLS_BUNDLE $^ -rdynamic -pthread -ldl -o $@

# Each enumerator and size in which our headers differ from the vendor's is a finding.
$(out)/values.log: conformance/bundle/print_values.c
	@mkdir -p $(@D)
	$(compile) -w -Iinclude -Iinclude/$(VENDOR) -include values/$(VENDOR).h \
		-DLS_NAMES='"values/$(VENDOR).def"' $< -o $(out)/print-values
	$(out)/print-values >$(out)/values.c
	LC_ALL=C $(compile) -w -fsyntax-only $(vendor_options) -I$(ROOT)/include \
		-include values/$(VENDOR).h $(out)/values.c >$@ 2>&1 || \
		echo "The headers differ, and $$(grep -c 'error.*undeclared' $@) names are ours alone; see $@"
	sed -n 's/.*error: static assertion failed.*"\(.*\)"$$/finding: \1, unlike the vendor/p' $@

# A file that the vendor's headers reject is built with ours, so that its cases still run.
with_ours = $(compile) $(1) -Iinclude -Iinclude/cuda -c $< -o $@
ifeq ($(HEADERS),vendor)
all: $(out)/values.log
compile_cases = $(compile) $(1) $(vendor_options) -Werror=implicit-function-declaration \
	-I$(ROOT)/include -c $< -o $@ 2>$@.log || \
	{ echo "The vendor's headers reject $<; see $@.log"; $(with_ours); }
else
compile_cases = $(with_ours)
endif

$(out)/%.o: %.c
	@mkdir -p $(@D)
	$(call compile_cases,$(if $(filter hip,$(VENDOR)),-DLS_PORTABLE_HIP))

# AMD's header for tracers is for C++, and no longer has the callbacks.
$(out)/conformance/cases/trace.o: compile_cases = $(with_ours)
# The vendors' headers for OpenGL need OpenGL's, which few machines with such a card have.
$(addprefix $(out)/conformance/,cases/opengl.o driver/opengl.o runtime/interop.o): \
	compile_cases = $(with_ours)
# CUDA 13 no longer declares some of these.
$(out)/conformance/runtime/rare.o: compile_cases = $(with_ours)

objects = $(patsubst %.c,$(out)/%.o,$(filter-out $(foreign),$(wildcard $(1:%=conformance/%.c))))
$(out)/lib/lockstep/conformance/hip.so: $(call objects,arrays graphs outside support cases/*)
$(out)/lib/lockstep/conformance/driver.so: $(call objects,outside driver/*)
$(out)/lib/lockstep/conformance/runtime.so: $(call objects,outside runtime/*)
$(out)/lib/lockstep/conformance/portable-hip.so: $(call objects,portable/*)
$(out)/lib/lockstep/conformance/portable-driver.so: $(call objects,portable/*)
$(out)/lib/lockstep/conformance/%.so:
	@mkdir -p $(@D)
	$(CC) -shared $^ -pthread -ldl -lm -o $@

$(out)/bin/compile-kernels: conformance/bundle/compile_kernels.c base/program.c
	@mkdir -p $(@D)
	$(compile) $^ -ldl -o $@

ifeq ($(COMPILER),rtc)
$(images): $(out)/bin/compile-kernels
compile_kernels = LD_LIBRARY_PATH=$${LD_LIBRARY_PATH:+$$LD_LIBRARY_PATH:}$(library_path) \
	$(out)/bin/compile-kernels $(VENDOR) "$(ARCH)" $< $@ $(CURDIR) $(ROOT)/include
else
compile_kernels = $(COMPILER) $(kernel_options) -I. $< -o $@
endif

# Without an image, the cases that need it are skipped.
define build_image
	@mkdir -p $(@D)
	$(compile_kernels) >$@.log 2>&1 || \
		{ rm -f $@; echo "$< did not compile, so its cases are skipped; see $@.log"; }
endef

$(image_folder)/%.image: conformance/%.cu
	$(build_image)

$(image_folder)/%.image: conformance/%.hip
	$(build_image)

.PHONY: all program library-path
