<?php
/**
 * A list of services, in what YAML 1.1 and 1.2 read alike.
 *
 * @return array{string, list<array<string, mixed>>} The text and its value.
 */
function yaml_document(int $bytes): array
{
    [$text, $services] = ['', []];
    for ($id = 1; strlen($text) < $bytes; $id++) {
        [$port, $cores, $is_enabled, $team] = [8000 + $id % 1000, $id % 8 + 0.25, $id % 3 > 0, 'team-' . $id % 17];
        $enabled = json_encode($is_enabled);
        $text .= <<<YAML
            - id: $id
              name: service-$id
              description: Answers the requests of $team, and keeps their results for a day
              image: "registry.example.org/$team/service:1.$id"
              enabled: $enabled
              parent: null
              ports: [80, 443, $port]
              limits:
                cores: $cores
                memory: 512
                priority: -5
              environment:
                - name: LOG_LEVEL
                  value: warning
                - name: PORT
                  value: '$port'
              tags:
                - backend
                - $team

            YAML;
        $services[] = [
            'id' => $id,
            'name' => "service-$id",
            'description' => "Answers the requests of $team, and keeps their results for a day",
            'image' => "registry.example.org/$team/service:1.$id",
            'enabled' => $is_enabled,
            'parent' => null,
            'ports' => [80, 443, $port],
            'limits' => ['cores' => $cores, 'memory' => 512, 'priority' => -5],
            'environment' => [['name' => 'LOG_LEVEL', 'value' => 'warning'], ['name' => 'PORT', 'value' => "$port"]],
            'tags' => ['backend', $team],
        ];
    }
    return [$text, $services];
}
