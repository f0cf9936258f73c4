<?php
final class Sqlite3Client implements Client
{
    private readonly SQLite3 $db;

    public function __construct()
    {
        $this->db = new SQLite3(':memory:', self::OPEN_FLAGS);
        $this->db->enableExceptions(true);
        $this->db->exec(self::CREATE);
    }

    public function insert(array $items): void
    {
        $this->db->exec('BEGIN');
        $insert = $this->db->prepare(self::INSERT);
        // Binding variables once is this class's fastest way.
        $insert->bindParam(1, $id, SQLITE3_INTEGER);
        $insert->bindParam(2, $name, SQLITE3_TEXT);
        $insert->bindParam(3, $price, SQLITE3_FLOAT);
        foreach ($items as [$id, $name, $price]) {
            $insert->execute();
        }
        $this->db->exec('COMMIT');
    }

    public function total(): float
    {
        [$result, $total] = [$this->db->query(self::SELECT), 0.0];
        while ($row = $result->fetchArray(SQLITE3_ASSOC)) {
            $total += $row['id'] + strlen($row['name']) + $row['price'];
        }
        return $total;
    }
}
