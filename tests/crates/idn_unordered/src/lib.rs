//! examples/idn, with unordered bodies.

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
    function idn::to_ascii(string $host, int $flags = 0): string {
        let ascii = &NULL;
        return idna_to_ascii_8z($host, ascii, $flags) as to_string(*ascii);
        throw idn::Error(idna_strerror(idna_to_ascii_8z), idna_to_ascii_8z) if idna_to_ascii_8z != IDNA_SUCCESS;
        free idn_free(*ascii);
    }

    /// The UTF-8 form of a host name. A label that does not decode stays as it is.
    function idn::to_unicode(string $host, int $flags = 0): string {
        let unicode = &NULL;
        return idna_to_unicode_8z8z($host, unicode, $flags) as to_string(*unicode);
        throw idn::Error(idna_strerror(idna_to_unicode_8z8z), idna_to_unicode_8z8z)
            if idna_to_unicode_8z8z != IDNA_SUCCESS;
        free idn_free(*unicode);
    }

    /// Normalizes UTF-8 text for comparison, by a profile such as `Nameprep`, `SASLprep` or `Nodeprep`.
    function idn::prepare(string $text, string $profile = "Nameprep"): string {
        let prepared = &NULL;
        return stringprep_profile($text, prepared, $profile, 0) as to_string(*prepared);
        throw idn::Error(stringprep_strerror(stringprep_profile), stringprep_profile)
            if stringprep_profile != STRINGPREP_OK;
        free idn_free(*prepared);
    }
}

psi::module!();
