//! YAML for PHP, from libyaml.

psi::psi! {
    lib "yaml";
    #include <limits.h>
    #include <math.h>
    #include <stdlib.h>
    #include <string.h>
    #include <yaml.h>

    /// The text is no YAML, or is more than the loader accepts. Lines and columns count from 1.
    exception yaml::Error {
        int $inputLine;
        int $inputColumn;
    }

    include "src/parser.psi", "src/events.psi", "src/loader.psi", "src/scalars.psi";
}

psi::module!();
