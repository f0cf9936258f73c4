//! Linear algebra from OpenBLAS, which works on the vectors' own memory: no call copies a number.
//!
//! BLAS trusts the sizes that it is given, and forbids an output that overlaps an input. Here each is a `ValueError`.

psi::psi! {
    lib pkg "openblas";
    #include <cblas.h>
    #include <limits.h>

    /// Whether to use a matrix as it is, or transposed. For real numbers, `Conj` changes nothing.
    enum blas::Transpose for CBLAS_TRANSPOSE;

    /// A fixed number of floats, side by side.
    class blas::Vector for double[];

    typedef struct { blasint rows, columns; } shape;

    /// A vector, read row by row.
    class blas::Matrix for shape {
        private blas::Vector $values;

        readonly int $rows;
        readonly int $columns;
        /// Writing to this changes the matrix.
        blas::Vector $values => $this->values;

        /// The matrix shares the memory of `$values`. Without them, it is all zeroes.
        function __construct(int $rows, int $columns, ?blas::Vector $values = NULL) do {
            if ($rows < 0 || $columns < 0) throw ValueError("a dimension must not be negative");
            if ($rows > INT_MAX || $columns > INT_MAX || $rows * $columns > INT_MAX) {
                throw ValueError("the matrix is too large for BLAS");
            }
            $this->rows = $rows;
            $this->columns = $columns;
            $this->values = $values ?? new blas::Vector($rows * $columns);
            require_count("$values", $this->values, $rows * $columns);
        }
    }

    /// The sum of `$x[i] * $y[i]`.
    function blas::dot(blas::Vector $x, blas::Vector $y): float do {
        require_count("$y", $y, count($x));
        return cblas_ddot(count($x), $x, 1, $y, 1);
    }

    /// `$y = $alpha * $x + $y`
    function blas::axpy(float $alpha, blas::Vector $x, blas::Vector $y): void do {
        require_count("$y", $y, count($x));
        require_apart($y, $x);
        cblas_daxpy(count($x), $alpha, $x, 1, $y, 1);
    }

    /// `$y = $alpha * $a * $x + $beta * $y`
    function blas::gemv(
        blas::Matrix $a, blas::Vector $x, blas::Vector $y,
        float $alpha = 1, float $beta = 0, blas::Transpose $transpose = Transpose::NoTrans
    ): void do {
        require_count("$x", $x, width($a, $transpose));
        require_count("$y", $y, height($a, $transpose));
        require_apart($y, $a->values);
        require_apart($y, $x);
        if (count($x) == 0) {
            // BLAS would return at once, and forget `$beta`.
            for (size_t at = 0; at < count($y); at++) $y[at] = $beta == 0 ? 0 : $beta * $y[at];
            return;
        }
        cblas_dgemv(CblasRowMajor, $transpose, $a->rows, $a->columns,
            $alpha, $a->values, stride($a), $x, 1, $beta, $y, 1);
    }

    /// `$c = $alpha * $a * $b + $beta * $c`
    function blas::gemm(
        blas::Matrix $a, blas::Matrix $b, blas::Matrix $c, float $alpha = 1, float $beta = 0,
        blas::Transpose $transposeA = Transpose::NoTrans, blas::Transpose $transposeB = Transpose::NoTrans
    ): void do {
        let rows = height($a, $transposeA);
        let inner = width($a, $transposeA);
        let columns = width($b, $transposeB);
        if (height($b, $transposeB) != inner) {
            throw ValueError(format("cannot multiply {}x{} by {}x{}", rows, inner, height($b, $transposeB), columns));
        }
        if ($c->rows != rows || $c->columns != columns) {
            throw ValueError(format("$c must be {}x{}, not {}x{}", rows, columns, $c->rows, $c->columns));
        }
        require_apart($c->values, $a->values);
        require_apart($c->values, $b->values);
        cblas_dgemm(CblasRowMajor, $transposeA, $transposeB, rows, columns, inner,
            $alpha, $a->values, stride($a), $b->values, stride($b), $beta, $c->values, stride($c));
    }

    private function is_transposed(blas::Transpose $how): bool =>
        $how == Transpose::Trans || $how == Transpose::ConjTrans;
    private function height(blas::Matrix $a, blas::Transpose $how): int => is_transposed($how) ? $a->columns : $a->rows;
    private function width(blas::Matrix $a, blas::Transpose $how): int => is_transposed($how) ? $a->rows : $a->columns;

    // From one row to the next. BLAS refuses 0, even for an empty matrix.
    private function stride(blas::Matrix $a): int => $a->columns > 0 ? $a->columns : 1;

    private function require_count(string $name, blas::Vector $vector, int $count): void do {
        if (count($vector) != $count) {
            throw ValueError(format("{} must have {} elements, not {}", $name, $count, count($vector)));
        }
    }

    // Two vectors can be slices of one.
    private function require_apart(blas::Vector $output, blas::Vector $input): void do {
        if (count($output) == 0 || count($input) == 0) return;
        const double *written = $output;
        const double *read = $input;
        if (written < read + count($input) && read < written + count($output)) {
            throw ValueError("the output must not overlap an input");
        }
    }
}

psi::module!();
