// The marker sets the answer apart from any start-up warnings.
echo "\npsi-description:", json_encode([
    'version' => PHP_VERSION,
    'version_id' => PHP_VERSION_ID,
    'is_thread_safe' => (bool) PHP_ZTS,
    'is_debug' => (bool) PHP_DEBUG,
    'extension_dir' => ini_get('extension_dir'),
    'extensions' => array_map('strtolower', get_loaded_extensions()),
    'ini_file' => php_ini_loaded_file() ?: null,
    'scan_path' => getenv('PHP_INI_SCAN_DIR') === false ? null : getenv('PHP_INI_SCAN_DIR'),
    'default_scan_dir' => PHP_CONFIG_FILE_SCAN_DIR,
    'scanned_files' => preg_split('/,?\n/', php_ini_scanned_files() ?: '', flags: PREG_SPLIT_NO_EMPTY),
], JSON_THROW_ON_ERROR), "\n";
