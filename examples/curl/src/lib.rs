//! An HTTP client, from libcurl: objects that hold handlers, lists and one another for as long as C needs them.

psi::psi! {
    lib pkg "libcurl";
    #include <curl/curl.h>
    #include <string.h>

    startup curl_global_init(CURL_GLOBAL_DEFAULT);
    shutdown curl_global_cleanup();

    const "CURLOPT_*" in curl;
    const "CURLINFO_*" in curl;
    const "CURLE_*" in curl;
    const "CURLAUTH_*" in curl;
    const "CURL_HTTP_VERSION_*" in curl;

    /// libcurl refused, or a transfer failed. The code is a `CURLE_*`.
    exception curl::Error;

    /// The versions of the libcurl that is loaded, and of what it uses.
    function curl::version(): string => curl_version();

    include "src/easy.psi", "src/options.psi", "src/multi.psi";
}

psi::module!();
