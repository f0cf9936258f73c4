//! Clocks and the calendar. Structs cross as arrays, in both directions.

psi::psi! {
    #include <errno.h>
    #include <string.h>
    #include <time.h>

    const "CLOCK_*" in posix;

    /// A clock's `tv_sec` and `tv_nsec`.
    function posix::clock_gettime(int $clock = CLOCK_REALTIME): array {
        let now = &NULL;
        return clock_gettime($clock, now) as to_array(now);
        throw posix::Error(strerror(errno), errno) if clock_gettime != 0;
    }

    /// Sleeps for `tv_sec` and `tv_nsec`. A signal ends it with `EINTR`.
    function posix::nanosleep(array $duration): void {
        return nanosleep($duration, NULL) as void(nanosleep);
        throw posix::Error(strerror(errno), errno) if nanosleep != 0;
    }

    /// A timestamp's date and time in UTC. As in C, months count from 0 and years from 1900.
    function posix::gmtime(int $timestamp): array {
        let parts = &NULL;
        return gmtime_r(&intval($timestamp), parts) as to_array(
            parts, to_int(tm_year), to_int(tm_mon), to_int(tm_mday), to_int(tm_hour), to_int(tm_min), to_int(tm_sec),
            to_int(tm_wday), to_int(tm_yday)
        );
        throw posix::Error(strerror(errno), errno) if gmtime_r == NULL;
    }

    /// The inverse of `gmtime`. A missing part is zero, and one out of its range carries over.
    function posix::timegm(array $parts): int {
        return timegm($parts);
        // -1 is also the last second of 1969.
        throw posix::Error(strerror(errno), errno) if timegm == -1 && errno == EOVERFLOW;
    }
}
