// Preloaded, this makes every file behave as if it were on a network share. SHARE_LACKS names the
// calls that fail, and a call that it does not name succeeds without doing anything.
#include <errno.h>
#include <stdlib.h>
#include <string.h>

static int fail_if(const char *fault, int error) {
    const char *faults = getenv("SHARE_LACKS");
    if (!faults || !strstr(faults, fault)) return 0;
    errno = error;
    return -1;
}

int fsync(int file) { return fail_if("flush", ENOTSUP) | fail_if("disk", EIO); }
int fdatasync(int file) { return fsync(file); }
int flock(int file, int operation) { return fail_if("locks", ENOLCK); }
int fchmod(int file, unsigned mode) { return fail_if("permissions", ENOTSUP); }
int fchown(int file, unsigned user, unsigned group) { return fail_if("permissions", ENOTSUP); }
