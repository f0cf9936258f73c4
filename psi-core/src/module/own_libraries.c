/* The loader looks for a symbol in PHP and its libraries first, so a vendored zlib would be answered by PHP's. PHP
 * avoids that with RTLD_DEEPBIND, but not on musl, and from 8.5 not always. Then we mend the references ourselves.
 *
 * Only those to libraries that came with the extension are mended. A preloaded malloc stays in force, and so does the
 * copy that PHP's executable may have of a variable. */
#include "php.h"
#include <dlfcn.h>

#if !defined(__linux__)
void psi_prefer_own_libraries(void) {}
void *psi_open_library(const char *name) { return dlopen(name, RTLD_LAZY); }
#else
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(__aarch64__)
enum { DATA = R_AARCH64_ABS64, ADDRESS = R_AARCH64_GLOB_DAT, CALL = R_AARCH64_JUMP_SLOT };
#else
enum { DATA = R_X86_64_64, ADDRESS = R_X86_64_GLOB_DAT, CALL = R_X86_64_JUMP_SLOT };
#endif

typedef struct { uintptr_t start, end; } range;

typedef struct library {
    struct link_map *map;
    range mapped, read_only;
    struct library *next;
} library;

static bool is_within(range range, uintptr_t address) { return range.start <= address && address < range.end; }

static bool is_in_any(const library *libraries, uintptr_t address) {
    return libraries && (is_within(libraries->mapped, address) || is_in_any(libraries->next, address));
}

static struct link_map *map_of(void *handle) {
    struct link_map *map = NULL;
    return handle && dlinfo(handle, RTLD_DI_LINKMAP, &map) == 0 ? map : NULL;
}

static uintptr_t dynamic_value(const struct link_map *map, ElfW(Sxword) tag) {
    const ElfW(Dyn) *entry = map->l_ld;
    while (entry->d_tag != DT_NULL && entry->d_tag != tag) entry++;
    return entry->d_tag == tag ? entry->d_un.d_val : 0;
}

/* glibc has relocated these, and musl has not. */
static void *dynamic_table(const struct link_map *map, ElfW(Sxword) tag) {
    uintptr_t address = dynamic_value(map, tag);
    return (void *) (address && address < map->l_addr ? address + map->l_addr : address);
}

static int measure(struct dl_phdr_info *object, size_t size, void *data) {
    library *library = data;
    if (object->dlpi_addr != library->map->l_addr) return 0;
    library->mapped.start = UINTPTR_MAX;
    for (const ElfW(Phdr) *header = object->dlpi_phdr; header < object->dlpi_phdr + object->dlpi_phnum; header++) {
        uintptr_t start = object->dlpi_addr + header->p_vaddr, end = start + header->p_memsz, page = getpagesize();
        if (header->p_type == PT_GNU_RELRO) library->read_only = (range) {start & -page, end & -page};
        if (header->p_type == PT_LOAD) library->mapped = (range) {MIN(start, library->mapped.start), MAX(end, library->mapped.end)};
    }
    return 1;
}

static bool is_loaded_after(const struct link_map *map, const struct link_map *root) {
    while (map && map != root) map = map->l_prev;
    return map;
}

/* Lists it, and the libraries that it needs and PHP did not have. One that is named by its path is always ours. */
static void collect(library **libraries, struct link_map *map, const struct link_map *root) {
    if (is_in_any(*libraries, (uintptr_t) map->l_ld)) return;
    library *own = pemalloc(sizeof *own, true);
    *own = (library) {.map = map, .next = *libraries};
    dl_iterate_phdr(measure, own);
    *libraries = own;

    const char *strings = dynamic_table(map, DT_STRTAB);
    for (const ElfW(Dyn) *entry = map->l_ld; entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag != DT_NEEDED) continue;
        const char *name = strings + entry->d_un.d_val;
        void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        struct link_map *needed = map_of(handle);
        if (needed && (is_loaded_after(needed, root) || strchr(name, '/'))) collect(libraries, needed, root);
        if (handle) dlclose(handle);
    }
}

static void overwrite(const library *library, uintptr_t *place, uintptr_t value) {
    void *page = (void *) ((uintptr_t) place & -(uintptr_t) getpagesize());
    bool is_protected = is_within(library->read_only, (uintptr_t) place);
    if (is_protected && mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) return;
    *place = value;
    if (is_protected) mprotect(page, 1, PROT_READ);
}

static void mend(const library *library, ElfW(Sxword) table, ElfW(Sxword) size, const struct library *all, void *root) {
    const struct link_map *map = library->map;
    const ElfW(Rela) *first = dynamic_table(map, table);
    const ElfW(Sym) *symbols = dynamic_table(map, DT_SYMTAB);
    const char *strings = dynamic_table(map, DT_STRTAB);
    for (size_t i = 0, count = dynamic_value(map, size) / sizeof *first; i < count; i++) {
        uint32_t type = ELF64_R_TYPE(first[i].r_info);
        if (type != DATA && type != ADDRESS && type != CALL) continue;
        const ElfW(Sym) *symbol = &symbols[ELF64_R_SYM(first[i].r_info)];
        uintptr_t *place = (uintptr_t *) (map->l_addr + first[i].r_offset), bound = *place - first[i].r_addend;
        const char *name = strings + symbol->st_name;
        /* A call that is bound lazily leads to its own library's stub until it is first made. */
        if (type == CALL && is_within(library->mapped, bound) && bound != map->l_addr + symbol->st_value) {
            bound = (uintptr_t) dlsym(RTLD_DEFAULT, name);
        }
        if (!bound || is_in_any(all, bound)) continue;
        uintptr_t wanted = (uintptr_t) dlsym(root, name);
        if (!is_in_any(all, wanted)) continue;
        /* A constructor may have changed a variable since. */
        if (type != DATA || bound == (uintptr_t) dlsym(RTLD_DEFAULT, name)) overwrite(library, place, wanted + first[i].r_addend);
    }
}

static void prefer_libraries_of(void *root) {
    library *all = NULL;
    struct link_map *map = map_of(root);
    if (map) collect(&all, map, map);
    for (const library *library = all; library; library = library->next) {
        mend(library, DT_RELA, DT_RELASZ, all, root);
        mend(library, DT_JMPREL, DT_PLTRELSZ, all, root);
    }
    for (library *next; all; all = next) next = all->next, pefree(all, true);
    dlerror();
}

static bool has_php_bound_deeply(void) {
#if !defined(RTLD_DEEPBIND)
    return false;
#elif PHP_VERSION_ID >= 80500
    return zend_dl_use_deepbind;
#else
    return true;
#endif
}

void psi_prefer_own_libraries(void) {
    Dl_info extension;
    if (has_php_bound_deeply() || !dladdr(psi_prefer_own_libraries, &extension)) return;
    void *handle = dlopen(extension.dli_fname, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle) return;
    prefer_libraries_of(handle);
    dlclose(handle);
}

void *psi_open_library(const char *name) {
    void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
    if (!handle && (handle = dlopen(name, RTLD_LAZY))) prefer_libraries_of(handle);
    return handle;
}
#endif
