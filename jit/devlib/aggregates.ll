; aggregates.ll: intrinsics that return a pair. C cannot spell their signatures, because its calling
; convention packs small structs into integers.

define { float, i32 } @__ls_llvm_frexp_f32_i32(float %x) {
  %mantissa = call float @__ls_llvm_amdgcn_frexp_mant_f32(float %x)
  %exponent = call i32 @__ls_llvm_amdgcn_frexp_exp_i32_f32(float %x)
  %first = insertvalue { float, i32 } poison, float %mantissa, 0
  %both = insertvalue { float, i32 } %first, i32 %exponent, 1
  ret { float, i32 } %both
}

define { double, i32 } @__ls_llvm_frexp_f64_i32(double %x) {
  %mantissa = call double @__ls_llvm_amdgcn_frexp_mant_f64(double %x)
  %exponent = call i32 @__ls_llvm_amdgcn_frexp_exp_i32_f64(double %x)
  %first = insertvalue { double, i32 } poison, double %mantissa, 0
  %both = insertvalue { double, i32 } %first, i32 %exponent, 1
  ret { double, i32 } %both
}

define { float, float } @__ls_llvm_modf_f32(float %x) {
  %slot = alloca float, addrspace(5)
  %fraction = call float @__ocml_modf_f32(float %x, ptr addrspace(5) %slot)
  %whole = load float, ptr addrspace(5) %slot
  %first = insertvalue { float, float } poison, float %fraction, 0
  %both = insertvalue { float, float } %first, float %whole, 1
  ret { float, float } %both
}

define { double, double } @__ls_llvm_modf_f64(double %x) {
  %slot = alloca double, addrspace(5)
  %fraction = call double @__ocml_modf_f64(double %x, ptr addrspace(5) %slot)
  %whole = load double, ptr addrspace(5) %slot
  %first = insertvalue { double, double } poison, double %fraction, 0
  %both = insertvalue { double, double } %first, double %whole, 1
  ret { double, double } %both
}

define { float, float } @__ls_llvm_sincos_f32(float %x) {
  %slot = alloca float, addrspace(5)
  %sine = call float @__ocml_sincos_f32(float %x, ptr addrspace(5) %slot)
  %cosine = load float, ptr addrspace(5) %slot
  %first = insertvalue { float, float } poison, float %sine, 0
  %both = insertvalue { float, float } %first, float %cosine, 1
  ret { float, float } %both
}

define { double, double } @__ls_llvm_sincos_f64(double %x) {
  %slot = alloca double, addrspace(5)
  %sine = call double @__ocml_sincos_f64(double %x, ptr addrspace(5) %slot)
  %cosine = load double, ptr addrspace(5) %slot
  %first = insertvalue { double, double } poison, double %sine, 0
  %both = insertvalue { double, double } %first, double %cosine, 1
  ret { double, double } %both
}

declare float @__ls_llvm_amdgcn_frexp_mant_f32(float)
declare double @__ls_llvm_amdgcn_frexp_mant_f64(double)
declare i32 @__ls_llvm_amdgcn_frexp_exp_i32_f32(float)
declare i32 @__ls_llvm_amdgcn_frexp_exp_i32_f64(double)
declare float @__ocml_modf_f32(float, ptr addrspace(5))
declare double @__ocml_modf_f64(double, ptr addrspace(5))
declare float @__ocml_sincos_f32(float, ptr addrspace(5))
declare double @__ocml_sincos_f64(double, ptr addrspace(5))
