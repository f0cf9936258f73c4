<?php
/** @return array{string, list<int>} A catalogue, and what the handlers should count in it. */
function xml_document(int $bytes): array
{
    $text = "<catalogue>\n";
    for ($id = 0; strlen($text) < $bytes; $id++) {
        [$price, $shelf] = [$id % 500 + 0.25, $id % 40];
        $text .= <<<XML
              <item id="$id" shelf="s$shelf" available="true">
                <name lang="en">Item number $id</name>
                <price currency="EUR">$price</price>
                <description>A sturdy thing from shelf $shelf, which comes in a box with its manual.</description>
                <size width="12" height="$shelf"/>
              </item>

            XML;
    }
    $text .= '</catalogue>';
    $elements = substr_count($text, '</') + substr_count($text, '/>');
    return [$text, [$elements, substr_count($text, '="'), $elements, strlen(preg_replace('/<[^>]*>/', '', $text))]];
}
