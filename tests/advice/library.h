// What the cases of advice call. It includes no header, which keeps each check quick.

typedef __SIZE_TYPE__ size_t;
typedef __WCHAR_TYPE__ wchar_t;
typedef int length_t;

void *calloc(size_t count, size_t size);
void free(void *memory);
char *strdup(const char *text);
size_t strlen(const char *text);
int atoi(const char *text);
int abs(int number);
double pow(double base, double exponent);
double frexp(double number, int *exponent);
int sprintf(char *text, const char *format, ...);
int snprintf(char *text, size_t room, const char *format, ...);
int sscanf(const char *text, const char *format, ...);
long write(int descriptor, const void *bytes, size_t count);

#define SEEK_SET 0
#define PREFIX_RED 1
#define PREFIX_BLUE 2
#define TWINS_DARK_RED 1
#define TWINS_DARK__RED 2
#define TWICE(n) ((n) * 2)
#define for_each(n) for (int i = 0; i < n; i++)
typedef enum { INK_RED, INK_BLUE } c_enum;

static int ticks;
static const int optind = 20;
static const double scale = 1.5;
static char *motto;
static inline void tick(void) { ticks++; }
static inline int ticked(void) { int all = ticks; ticks = 0; return all; }
static inline void init(void) { motto = "started"; }
static inline int rand(void) { return 4; }
static inline int twice(const int *number) { return *number * 2; }
static inline int *primes(void) { static int all[] = { 2, 3, 5 }; return all; }
static inline const char **words(void) { static const char *all[] = { "a", "b", 0 }; return all; }
static inline const char *name(void) { return "x"; }
static inline int fill(char *name, size_t room) { return snprintf(name, room, "abc"); }
static inline int total(const int *const *rows) { return rows[0][0] + rows[1][1]; }
static inline int length_of(const char *text) { return strlen(text); }
static inline int width(const wchar_t *text) { int n = 0; while (text[n]) n++; return n; }
long labs(long);
static inline _Complex double conjugate(void) { return 2; }

static inline int each(int (*visit)(int number)) { return visit(1) + visit(2); }
static inline int pairs(int (*visit)(int, int)) { return visit(7, 2); }
static inline int each_line(int (*visit)(const char *text, int length)) { return visit("abcdef", 2); }
static inline int later(void *function) { return ((int (*)(void *)) function)(0); }
static inline int first_of(int unused, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, unused);
    int first = *__builtin_va_arg(list, int *);
    __builtin_va_end(list);
    return first;
}
static inline int ask(int unused, ...) {
    __builtin_va_list list;
    __builtin_va_start(list, unused);
    int answer = __builtin_va_arg(list, int (*)(int))(5);
    __builtin_va_end(list);
    return answer;
}

struct point { int x; int y; };
struct blob { char *data; int length; };
struct packet { int count; char bytes[]; };
struct note { int kind; struct packet packet; };
static inline struct point *centre(void) { static struct point one = { 3, 4 }; return &one; }
static inline int norm(const struct point *point) { return point->x + point->y; }
static inline int store(const struct blob *blob) { return 10 * strlen(blob->data) + blob->length; }
static inline struct blob *load(void) { static struct blob one = { "abcdef", 2 }; return &one; }
static inline int count_of(const struct packet *packet) { return packet->count; }

typedef struct { int x; int (*hook)(void *data, int event); void *data; } db;
typedef db sqlite3;
typedef struct hidden hidden;
static inline db *db_open(void) { return calloc(1, sizeof(db)); }
static inline void db_connect(db **result) { *result = db_open(); }
static inline void db_close(db *own) { tick(); free(own); }
static inline void db_close_with(db *own, int mode) { db_close(own); }
static inline void sqlite3_close(db *own) { db_close(own); }
static inline db *db_same(db *own) { return own; }
static inline void db_hook(db *own, int (*hook)(void *data, int event), void *data) { own->hook = hook; own->data = data; }
static inline int db_fire(db *own) { return own->hook(own->data, 7); }
