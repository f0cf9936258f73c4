<?php
final class PdoClient implements Client
{
    private readonly PDO $db;

    public function __construct()
    {
        // PHP 8.5 deprecates the constant's old name.
        $flags = class_exists(Pdo\Sqlite::class) ? Pdo\Sqlite::ATTR_OPEN_FLAGS : PDO::SQLITE_ATTR_OPEN_FLAGS;
        $this->db = new PDO('sqlite::memory:', options: [$flags => self::OPEN_FLAGS]);
        $this->db->exec(self::CREATE);
    }

    public function insert(array $items): void
    {
        $this->db->beginTransaction();
        $insert = $this->db->prepare(self::INSERT);
        $insert->bindParam(1, $id, PDO::PARAM_INT);
        $insert->bindParam(2, $name);
        // PDO has no type for floats. It sends a text, which the column turns back.
        $insert->bindParam(3, $price);
        foreach ($items as [$id, $name, $price]) {
            $insert->execute();
        }
        $this->db->commit();
    }

    public function total(): float
    {
        $total = 0.0;
        foreach ($this->db->query(self::SELECT, PDO::FETCH_ASSOC) as $row) {
            $total += $row['id'] + strlen($row['name']) + $row['price'];
        }
        return $total;
    }
}
