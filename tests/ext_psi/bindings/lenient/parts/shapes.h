// A quoted include is PSI, and its bodies need no semicolon.
const int lenient\FROM_A_QUOTED_INCLUDE = 3;

enum colour { RED, GREEN = RED + (4), BLUE }

struct point {
	int x;
	int y;
}

union either {
	int whole;
	double part;
}

struct route {
	char *name;
	char code[4];
	struct point start;
	struct point *end;
	int *steps;
	struct route *next;
}
