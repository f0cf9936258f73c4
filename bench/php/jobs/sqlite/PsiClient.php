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
        $this->db->prepare(self::INSERT)->executeAll($items);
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
