<?php
switch (parse_url($_SERVER['REQUEST_URI'], PHP_URL_PATH)) {
    case '/echo':
        echo $_SERVER['REQUEST_METHOD'], ' ', $_SERVER['HTTP_X_NAME'] ?? '-', ' ', file_get_contents('php://input');
        break;
    case '/big':
        header('Content-Length: 300000');
        echo str_repeat('x', 300_000);
        break;
    case '/moved':
        header('Set-Cookie: flavour=oat');
        header('Location: /echo');
        break;
    default:
        http_response_code(404);
        echo 'missing';
}
