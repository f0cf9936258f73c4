<?php
final class PsiClient implements Client
{
    private readonly sqlite\Db $db;

    public function __construct()
    {
        $this->db = new sqlite\Db(':memory:');
        $this->db->exec(self::CREATE);
    }

    public function insert(array $items): void
    {
        $this->db->exec('BEGIN');
        $insert = $this->db->prepare(self::INSERT);
        foreach ($items as [$id, $name, $price]) {
            $insert->bind(1, $id);
            $insert->bind(2, $name);
            $insert->bind(3, $price);
            $insert->step();
            $insert->reset();
        }
        $this->db->exec('COMMIT');
    }

    public function total(): float
    {
        $total = 0.0;
        foreach ($this->db->query(self::SELECT) as $row) {
            $total += $row['id'] + strlen($row['name']) + $row['price'];
        }
        return $total;
    }
}
