//! Socket addresses. They fail with codes of their own, not with `errno`.

psi::psi! {
    #include <netdb.h>
    #include <netinet/in.h>
    #include <sys/socket.h>

    const "AF_*" in posix;
    const "AI_*" in posix;
    const "EAI_*" in posix;
    const "SOCK_*" in posix;

    /// An address was not found, or is malformed. The code is one of `posix\EAI_NONAME` and its like.
    exception posix::AddressError;

    /// The addresses of a host and a service, each linked to the next by `ai_next`. `ai_addr` is a raw `sockaddr`.
    ///
    /// `$hints` may have `ai_flags`, `ai_family`, `ai_socktype` and `ai_protocol`. With `AI_NUMERICHOST` in its flags,
    /// the host is only parsed, and never looked up.
    function posix::getaddrinfo(?string $host, ?string $service, array $hints): array {
        let hints = arrval($hints, intval($ai_flags), intval($ai_family), intval($ai_socktype), intval($ai_protocol));
        let found = &NULL;
        return getaddrinfo($host, $service, hints, found) as to_array(
            **found, to_int(ai_family), to_int(ai_socktype), to_int(ai_protocol), to_string(ai_addr, ai_addrlen),
            to_array(*ai_next, ...)
        );
        throw posix::AddressError(gai_strerror(getaddrinfo), getaddrinfo) if getaddrinfo != 0;
        free freeaddrinfo(*found);
    }

    /// The numeric host of an `ai_addr`, and its port.
    function posix::getnameinfo(string $address, string &$port = NULL): string {
        pre_assert strlen($address) == sizeof(struct sockaddr_in) || strlen($address) == sizeof(struct sockaddr_in6);
        let host = calloc(NI_MAXHOST, 1);
        let port = calloc(NI_MAXSERV, 1);
        let flags = NI_NUMERICHOST | NI_NUMERICSERV;
        return getnameinfo($address, strlen($address), host, NI_MAXHOST, port, NI_MAXSERV, flags) as to_string(host);
        throw posix::AddressError(gai_strerror(getnameinfo), getnameinfo) if getnameinfo != 0;
        set $port = to_string(port);
    }
}
