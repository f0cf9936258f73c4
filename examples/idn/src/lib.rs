//! Internationalized domain names (IDNA 2003) and stringprep, from GNU Libidn.
//!
//! Each function has the commonest shape in C: a status as the result, and a string to free in an out-parameter.

psi::psi! {
    lib "idn";
    #include <idn-free.h>
    #include <idna.h>
    #include <stringprep.h>

    /// Accept code points that Unicode 3.2 had not assigned.
    const int idn::ALLOW_UNASSIGNED = IDNA_ALLOW_UNASSIGNED;
    /// Accept only letters, digits and inner hyphens in the ASCII form.
    const int idn::USE_STD3_ASCII_RULES = IDNA_USE_STD3_ASCII_RULES;

    /// Libidn refused the text. The code is Libidn's status.
    exception idn::Error;

    /// The ASCII form of a UTF-8 host name: `münchen.example` is `xn--mnchen-3ya.example`.
    function idn::to_ascii(string $host, int $flags = 0): string do {
        char *ascii;
        defer idn_free(ascii);
        let status = idna_to_ascii_8z($host, &ascii, $flags);
        if (status != IDNA_SUCCESS) throw idn::Error(idna_strerror(status), status);
        return ascii;
    }

    /// The UTF-8 form of a host name. A label that does not decode stays as it is.
    function idn::to_unicode(string $host, int $flags = 0): string do {
        char *unicode;
        defer idn_free(unicode);
        let status = idna_to_unicode_8z8z($host, &unicode, $flags);
        if (status != IDNA_SUCCESS) throw idn::Error(idna_strerror(status), status);
        return unicode;
    }

    /// Normalizes UTF-8 text for comparison, by a profile such as `Nameprep`, `SASLprep` or `Nodeprep`.
    function idn::prepare(string $text, string $profile = "Nameprep"): string do {
        char *prepared;
        defer idn_free(prepared);
        let status = stringprep_profile($text, &prepared, $profile, 0);
        if (status != STRINGPREP_OK) throw idn::Error(stringprep_strerror(status), status);
        return prepared;
    }
}

psi::module!();
