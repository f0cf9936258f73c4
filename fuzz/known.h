// The C that every fuzzed binding sees, whatever it declares itself.

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <alike.h>
#include <calls.h>
#include <constants.h>
#include <depot.h>
#include <garden.h>
#include <graph.h>
#include <inline.h>
#include <kitchen.h>
#include <ledger.h>
#include <lists.h>
#include <numbers.h>
#include <post.h>
#include <shapes.h>
#include <shelf.h>
#include <structs.h>
#include <text.h>

typedef struct db db;
typedef struct statement statement;
struct point { int x; int y; };
struct blob { char *data; int length; };
struct link { int value; struct link *next; };
extern int optind;
extern const int signgam;
extern char *optarg;
double fabs(double number);
double frexp(double number, int *exponent);
int puts(const char *text);
int printf(const char *format, ...);
int gethostname(char *name, unsigned long length);
int pipe(int ends[2]);
int sum(const int *numbers, int count);
int *primes(void);
int norm(const struct point *point);
struct point *centre(void);
int store(const struct blob *blob);
struct blob *load(void);
struct link *first(void);
int walk(struct link **nodes);
db *db_open(void);
int db_connect(db **result);
void db_close(db *db);
int db_changes(db *db);
db *db_same(db *db);
int db_merge(db *into, db *from);
statement *db_prepare(db *db);
int statement_step(statement *statement);
void db_hook(db *db, int (*hook)(void *data, int event), void *data);
int each(int (*visit)(int number));
int each_line(int (*visit)(const char *text, int length));
int each_log(int (*log)(const char *format, ...));
