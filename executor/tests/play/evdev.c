// Preloaded, it shows the pipes in $PADS as Xbox pads in /dev/input, so that the real gilrs reads them.
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <linux/input.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REAL(name) ((int (*)())dlsym(RTLD_NEXT, name))

static const char *moved(const char *path) {
    static __thread char elsewhere[4096];
    if (strncmp(path, "/dev/input", 10) != 0) return path;
    snprintf(elsewhere, sizeof elsewhere, "%s%s", getenv("PADS"), path + 10);
    return elsewhere;
}

DIR *opendir(const char *path) { return ((DIR * (*)()) dlsym(RTLD_NEXT, "opendir"))(moved(path)); }
int open(const char *path, int flags, int mode) { return REAL("open")(moved(path), flags, mode); }
int inotify_add_watch(int fd, const char *path, unsigned mask) { return REAL("inotify_add_watch")(fd, moved(path), mask); }

int ioctl(int fd, unsigned long request, ...) {
    va_list rest;
    va_start(rest, request);
    unsigned char *answer = va_arg(rest, unsigned char *);
    va_end(rest);
    static const int keys[] = {BTN_A, BTN_B, BTN_X, BTN_Y, BTN_TL, BTN_TR, BTN_SELECT, BTN_START, BTN_MODE, BTN_THUMBL, BTN_THUMBR};
    static const int axes[] = {ABS_X, ABS_Y, ABS_Z, ABS_RX, ABS_RY, ABS_RZ, ABS_HAT0X, ABS_HAT0Y};
    if (_IOC_TYPE(request) != 'E') return REAL("ioctl")(fd, request, answer);
    int number = _IOC_NR(request), axis = number - _IOC_NR(EVIOCGABS(0));
    memset(answer, 0, _IOC_SIZE(request));
    if (request == EVIOCGID) *(struct input_id *)answer = (struct input_id){BUS_USB, 0x045e, 0x028e, 0x0114};
    for (int i = 0; i < 11 && number == _IOC_NR(EVIOCGBIT(EV_KEY, 0)); i++) answer[keys[i] / 8] |= 1 << keys[i] % 8;
    for (int i = 0; i < 8 && number == _IOC_NR(EVIOCGBIT(EV_ABS, 0)); i++) answer[axes[i] / 8] |= 1 << axes[i] % 8;
    if (axis >= 0 && axis <= ABS_MAX) {
        int is_trigger = axis == ABS_Z || axis == ABS_RZ, most = axis >= ABS_HAT0X ? 1 : is_trigger ? 255 : 32767;
        *(struct input_absinfo *)answer = (struct input_absinfo){.minimum = is_trigger ? 0 : -most, .maximum = most};
    }
    return 0;
}
