$scan_path = getenv('PHP_INI_SCAN_DIR');
$scan_dirs = $scan_path === '' ? [] : array_map(
    // An empty entry stands for the built-in folder.
    fn (string $folder): string => $folder ?: PHP_CONFIG_FILE_SCAN_DIR,
    explode(PATH_SEPARATOR, (string) $scan_path),
);

// The marker sets the answer apart from anything else that is printed.
echo "\npsi-description:", json_encode([
    'version' => PHP_VERSION,
    'version_id' => PHP_VERSION_ID,
    'machine' => function_exists('php_uname') ? php_uname('m') : null,
    'is_thread_safe' => (bool) PHP_ZTS,
    'is_debug' => (bool) PHP_DEBUG,
    'extension_dir' => ini_get('extension_dir'),
    'extensions' => array_map('strtolower', get_loaded_extensions()),
    'ini_file' => php_ini_loaded_file() ?: null,
    'ini_dir' => PHP_CONFIG_FILE_PATH,
    'scan_dirs' => array_values(array_filter($scan_dirs)),
    'scanned_files' => preg_split('/,?\n/', php_ini_scanned_files() ?: '', flags: PREG_SPLIT_NO_EMPTY),
], JSON_THROW_ON_ERROR), "\n";
