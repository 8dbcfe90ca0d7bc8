// libcudart.so.13 defines only its version's name. The loader finds each function in the runtime, which it depends on:
// a symbol without a version answers to any.
