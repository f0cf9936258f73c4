/* The loader looks for a symbol in PHP and its libraries first, so a vendored zlib would be answered by PHP's. PHP
 * avoids that with RTLD_DEEPBIND, but not on musl, and from 8.5 not always. Then we mend the references ourselves.
 *
 * References to libc and to an allocator are left alone, so a preloaded malloc stays in force. So are those to the
 * variables of a library that PHP has loaded, of which its executable may have the live copy. */
#include "php.h"
#include <dlfcn.h>

#if !defined(__linux__) || !(defined(__x86_64__) || defined(__aarch64__))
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
    /* Otherwise others were using it before, and it is not ours to change. */
    bool is_own;
    struct library *next;
} library;

static bool is_within(range range, uintptr_t address) { return range.start <= address && address < range.end; }

static const library *library_at(const library *libraries, uintptr_t address) {
    while (libraries && !is_within(libraries->mapped, address)) libraries = libraries->next;
    return libraries;
}

static bool starts_with_any(const char *name, const char *const *prefixes) {
    while (*prefixes && strncmp(name, *prefixes, strlen(*prefixes)) != 0) prefixes++;
    return *prefixes;
}

static bool is_part_of_libc(const char *name) {
    return starts_with_any(name, (const char *[]) {"libc.", "libm.", "libdl.", "librt.", "libpthread.", "libgcc_s.", "ld-", NULL});
}

/* Memory from the one in force may already be on its way to `free`. */
static bool is_allocator(const char *name) {
    static const char *const names[] = {
        "malloc", "calloc", "realloc", "reallocarray", "free", "aligned_alloc", "memalign", "posix_memalign", "valloc",
        "pvalloc", "malloc_usable_size",
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (strcmp(name, names[i]) == 0) return true;
    }
    return starts_with_any(name, (const char *[]) {"_Znw", "_Zna", "_Zdl", "_Zda", NULL});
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
static void collect(library **libraries, struct link_map *map, bool is_own, const struct link_map *root) {
    if (library_at(*libraries, (uintptr_t) map->l_ld)) return;
    library *new = pemalloc(sizeof *new, true);
    *new = (library) {.map = map, .is_own = is_own, .next = *libraries};
    dl_iterate_phdr(measure, new);
    *libraries = new;

    const char *strings = dynamic_table(map, DT_STRTAB);
    for (const ElfW(Dyn) *entry = map->l_ld; is_own && entry->d_tag != DT_NULL; entry++) {
        if (entry->d_tag != DT_NEEDED || is_part_of_libc(strings + entry->d_un.d_val)) continue;
        const char *name = strings + entry->d_un.d_val;
        void *handle = dlopen(name, RTLD_LAZY | RTLD_NOLOAD);
        struct link_map *needed = map_of(handle);
        if (needed) collect(libraries, needed, is_loaded_after(needed, root) || strchr(name, '/'), root);
        if (handle) dlclose(handle);
    }
}

#if defined(__GLIBC__)
#define FOLLOW(entry, offset) ((const void *) ((const char *) (entry) + (offset)))

/* The one that a reference asks for, or NULL. */
static const char *version_of(const struct link_map *map, size_t symbol) {
    const ElfW(Half) *indexes = dynamic_table(map, DT_VERSYM);
    const char *strings = dynamic_table(map, DT_STRTAB);
    ElfW(Half) index = indexes ? indexes[symbol] & 0x7fff : VER_NDX_GLOBAL;
    if (index <= VER_NDX_GLOBAL) return NULL;
    for (const ElfW(Verneed) *file = dynamic_table(map, DT_VERNEED); file; file = file->vn_next ? FOLLOW(file, file->vn_next) : NULL) {
        const ElfW(Vernaux) *version = FOLLOW(file, file->vn_aux);
        for (size_t left = file->vn_cnt; left > 0; left--, version = FOLLOW(version, version->vna_next)) {
            if (version->vna_other == index) return strings + version->vna_name;
        }
    }
    for (const ElfW(Verdef) *own = dynamic_table(map, DT_VERDEF); own; own = own->vd_next ? FOLLOW(own, own->vd_next) : NULL) {
        if (own->vd_ndx == index) return strings + ((const ElfW(Verdaux) *) FOLLOW(own, own->vd_aux))->vda_name;
    }
    return NULL;
}
#endif

static uintptr_t look_up(void *handle, const struct link_map *map, size_t symbol) {
    const char *name = (char *) dynamic_table(map, DT_STRTAB) + ((ElfW(Sym) *) dynamic_table(map, DT_SYMTAB))[symbol].st_name;
#if defined(__GLIBC__)
    const char *version = version_of(map, symbol);
    if (version) return (uintptr_t) dlvsym(handle, name, version);
#endif
    return (uintptr_t) dlsym(handle, name);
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
        size_t index = ELF64_R_SYM(first[i].r_info);
        uintptr_t *place = (uintptr_t *) (map->l_addr + first[i].r_offset), bound = *place - first[i].r_addend;
        /* A call that is bound lazily leads to its own library's stub until it is first made. */
        if (type == CALL && is_within(library->mapped, bound) && bound != map->l_addr + symbols[index].st_value) {
            bound = look_up(RTLD_DEFAULT, map, index);
        }
        const struct library *present = library_at(all, bound);
        if (!bound || (present && present->is_own) || is_allocator(strings + symbols[index].st_name)) continue;

        uintptr_t wanted = look_up(root, map, index);
        const struct library *home = library_at(all, wanted);
        if (!home || wanted == bound || !(home->is_own || ELF64_ST_TYPE(symbols[index].st_info) == STT_FUNC)) continue;
        /* A constructor may have changed a variable since. */
        if (type != DATA || bound == look_up(RTLD_DEFAULT, map, index)) overwrite(library, place, wanted + first[i].r_addend);
    }
}

static void prefer_libraries_of(void *root) {
    library *all = NULL;
    struct link_map *map = map_of(root);
    if (map) collect(&all, map, true, map);
    for (const library *library = all; library; library = library->next) {
        if (!library->is_own) continue;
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
