// Confinement of the compiler's file access by the kernel.
#ifndef SANDBOX_COMPILER_LANDLOCK_H
#define SANDBOX_COMPILER_LANDLOCK_H

// In a child: from now on it may read and run the toolchain, and keep plain files in the current
// folder. Exits if that cannot be had.
void landlock_confine(void);

#endif
