// Debian builds libjansson.a for executables, and its one reference to a variable of libc cannot go
// into a shared object. It is to `stdin`, in a function that we never call, and comes here instead.
void *__wrap_stdin;
