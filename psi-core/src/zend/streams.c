/* PHP's streams. api.rs documents each function. */
#include "php.h"

bool psi_is_open_stream(const zend_resource *resource) {
    return resource->type == php_file_le_stream() || resource->type == php_file_le_pstream();
}

typedef struct {
    php_stream *stream;
    zend_resource *resource;
    bool had_flag, was_freeing;
} use;

/* A wrapper, a filter or an error handler may close the stream that PHP is in the middle of. fclose() heeds the flag.
 * pclose() and its like only close the resource, as the stream seems to be going already. */
static use begin(zend_resource *resource) {
    php_stream *stream = resource->ptr;
    use before = {stream, resource, stream->flags & PHP_STREAM_FLAG_NO_FCLOSE, stream->in_free};
    GC_ADDREF(resource);
    stream->flags |= PHP_STREAM_FLAG_NO_FCLOSE;
    if (!before.was_freeing) stream->in_free++;
    return before;
}

static void end(use before) {
    if (!before.had_flag) before.stream->flags &= ~PHP_STREAM_FLAG_NO_FCLOSE;
    if (!before.was_freeing) {
        before.stream->in_free--;
        /* A persistent stream outlives its resource. */
        bool is_due = !before.resource->ptr && !before.stream->is_persistent;
        if (is_due) php_stream_free(before.stream, PHP_STREAM_FREE_CLOSE | PHP_STREAM_FREE_RSRC_DTOR);
    }
    zend_list_delete(before.resource);
}

static ssize_t while_open(zend_resource *resource, ssize_t (*action)(php_stream *, char *, size_t), char *bytes, size_t length) {
    use use = begin(resource);
    ssize_t count;
    zend_try {
        count = action(use.stream, bytes, length);
    } zend_catch {
        end(use);
        zend_bailout();
    } zend_end_try();
    end(use);
    return count;
}

static ssize_t write_to(php_stream *stream, char *bytes, size_t length) { return php_stream_write(stream, bytes, length); }
static ssize_t read_from(php_stream *stream, char *bytes, size_t length) { return php_stream_read(stream, bytes, length); }

static ssize_t descriptor_of(php_stream *stream, char *bytes, size_t length) {
    int descriptor;
    return php_stream_cast(stream, PHP_STREAM_AS_FD, (void **) &descriptor, false) == SUCCESS ? descriptor : -1;
}

ssize_t psi_stream_transfer(zend_resource *resource, bool writes, char *bytes, size_t length) {
    return while_open(resource, writes ? write_to : read_from, bytes, length);
}

int psi_stream_descriptor(zend_resource *resource) {
    /* A script's wrapper may answer with a stream that is closed as soon as it has answered. */
    if (strcmp(((php_stream *) resource->ptr)->ops->label, "user-space") == 0) return -1;
    return while_open(resource, descriptor_of, NULL, 0);
}
