/* opengl.c: the few functions and constants of OpenGL that we use are declared here, so that
 * building needs none of its headers and running needs none of its libraries. */
#include "runtime/core/opengl.h"

#include "base/util.h"

#include <dlfcn.h>
#include <string.h>

enum {
    GL_VERSION = 0x1f02,
    GL_BUFFER_SIZE = 0x8764,

    GL_TEXTURE_1D = 0x0de0,
    GL_TEXTURE_2D = 0x0de1,
    GL_TEXTURE_3D = 0x806f,
    GL_TEXTURE_RECTANGLE = 0x84f5,
    GL_TEXTURE_CUBE_MAP = 0x8513,
    GL_TEXTURE_2D_ARRAY = 0x8c1a,

    GL_TEXTURE_WIDTH = 0x1000,
    GL_TEXTURE_HEIGHT = 0x1001,
    GL_TEXTURE_RED_SIZE = 0x805c, /* green, blue and alpha follow */
    GL_TEXTURE_DEPTH = 0x8071,
    GL_TEXTURE_COMPRESSED = 0x86a1,
    GL_TEXTURE_RED_TYPE = 0x8c10,

    GL_BYTE = 0x1400, /* each signed type is followed by its unsigned twin */
    GL_SHORT = 0x1402,
    GL_INT = 0x1404,
    GL_UNSIGNED_INT = 0x1405,
    GL_FLOAT = 0x1406,
    GL_HALF_FLOAT = 0x140b,
    GL_SIGNED_NORMALIZED = 0x8f9c,

    GL_RED = 0x1903,
    GL_RGBA = 0x1908,
    GL_RG = 0x8227,
    GL_RG_INTEGER = 0x8228,
    GL_RED_INTEGER = 0x8d94,
    GL_RGBA_INTEGER = 0x8d99,
};

/* Each name lacks its "gl". */
#define FUNCTIONS(X)                                                                               \
    X(const char *, GetString, (unsigned))                                                         \
    X(void, GetIntegerv, (unsigned, int *))                                                        \
    X(void, PixelStorei, (unsigned, int))                                                          \
    X(void, BindBuffer, (unsigned, unsigned))                                                      \
    X(unsigned char, IsBuffer, (unsigned))                                                         \
    X(unsigned char, IsTexture, (unsigned))                                                        \
    X(void, GetNamedBufferParameteri64v, (unsigned, unsigned, int64_t *))                          \
    X(void, GetNamedBufferSubData, (unsigned, intptr_t, intptr_t, void *))                         \
    X(void, NamedBufferSubData, (unsigned, intptr_t, intptr_t, const void *))                      \
    X(void, BindTexture, (unsigned, unsigned))                                                     \
    X(unsigned, GetError, (void))                                                                  \
    X(void, GetTextureLevelParameteriv, (unsigned, int, unsigned, int *))                          \
    X(void, GetTextureImage, (unsigned, int, unsigned, unsigned, int, void *))                     \
    X(void, TextureSubImage1D, (unsigned, int, int, int, unsigned, unsigned, const void *))        \
    X(void, TextureSubImage2D,                                                                     \
      (unsigned, int, int, int, int, int, unsigned, unsigned, const void *))                       \
    X(void, TextureSubImage3D,                                                                     \
      (unsigned, int, int, int, int, int, int, int, unsigned, unsigned, const void *))

#define MEMBER(result, name, parameters) result(*name) parameters;
static struct {
    FUNCTIONS(MEMBER)
} gl;
static bool loaded;

static void
load(void)
{
    void *library = dlopen("libEGL.so.1", RTLD_NOW);
    void *(*find)(const char *) = library ? dlsym(library, "eglGetProcAddress") : NULL;
#define FIND(result, name, parameters) &&(gl.name = find("gl" #name))
    loaded = find FUNCTIONS(FIND);
}

ls_status
ls_gl_check_context(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!loaded)
        return ls_fail(LS_NO_GRAPHICS_CONTEXT, "libEGL.so.1 is missing; install libegl1");
    const char *version = gl.GetString(GL_VERSION);
    if (!version)
        return ls_fail(LS_NO_GRAPHICS_CONTEXT, "no OpenGL context is current on this thread");
    if (version[0] > '9' || strverscmp(version, "4.5") < 0)
        return ls_fail(LS_NO_GRAPHICS_CONTEXT, "the context is %s, and not OpenGL 4.5", version);
    return LS_OK;
}

/* Buffers. */

ls_status
ls_gl_buffer_size(unsigned int buffer, size_t *size)
{
    int64_t bytes = 0;
    if (gl.IsBuffer(buffer))
        gl.GetNamedBufferParameteri64v(buffer, GL_BUFFER_SIZE, &bytes);
    *size = (size_t)bytes;
    return bytes ? LS_OK : ls_fail(LS_INVALID_HANDLE, "%u is no buffer with storage", buffer);
}

void
ls_gl_copy_buffer(unsigned int buffer, void *bytes, size_t size, enum ls_gl_direction direction)
{
    if (direction == LS_FROM_GL)
        gl.GetNamedBufferSubData(buffer, 0, (intptr_t)size, bytes);
    else
        gl.NamedBufferSubData(buffer, 0, (intptr_t)size, bytes);
}

/* Textures. */

static uint32_t
level_parameter(const struct ls_gl_texture *texture, uint32_t level, unsigned int parameter)
{
    int value = 0;
    gl.GetTextureLevelParameteriv(texture->name, (int)level, parameter, &value);
    return (uint32_t)value;
}

static ls_status
read_format(struct ls_gl_texture *texture)
{
    struct ls_format *format = &texture->shape.format;
    uint32_t type = level_parameter(texture, 0, GL_TEXTURE_RED_TYPE);
    texture->integer = type == GL_INT || type == GL_UNSIGNED_INT;
    format->kind = type == GL_INT || type == GL_SIGNED_NORMALIZED ? LS_CHANNEL_SIGNED
                   : type == GL_FLOAT                             ? LS_CHANNEL_FLOAT
                                                                  : LS_CHANNEL_UNSIGNED;
    format->channel_bits = level_parameter(texture, 0, GL_TEXTURE_RED_SIZE);
    for (unsigned int channel = 0; channel < 4; channel++) {
        uint32_t bits = level_parameter(texture, 0, GL_TEXTURE_RED_SIZE + channel);
        if ((bits && bits != format->channel_bits) ||
            level_parameter(texture, 0, GL_TEXTURE_COMPRESSED))
            return ls_fail(LS_INVALID_VALUE, "no array has the texture's format");
        format->channels += bits != 0;
    }
    return ls_format_check(*format);
}

static void
read_extent(struct ls_gl_texture *texture)
{
    struct ls_array_shape *shape = &texture->shape;
    unsigned int target = texture->target;
    shape->layered = target == GL_TEXTURE_2D_ARRAY;
    shape->cubemap = target == GL_TEXTURE_CUBE_MAP;
    shape->extent.width = level_parameter(texture, 0, GL_TEXTURE_WIDTH);
    if (target != GL_TEXTURE_1D)
        shape->extent.height = level_parameter(texture, 0, GL_TEXTURE_HEIGHT);
    if (target == GL_TEXTURE_3D || shape->layered)
        shape->extent.depth = level_parameter(texture, 0, GL_TEXTURE_DEPTH);
    else if (shape->cubemap)
        shape->extent.depth = LS_CUBE_FACES;
}

/* Asking for a level that cannot exist would leave an error in the program's context. */
static uint32_t
count_levels(const struct ls_gl_texture *texture)
{
    struct ls_extent extent = texture->shape.extent;
    size_t longest = ls_max(ls_max(extent.width, extent.height),
                            texture->target == GL_TEXTURE_3D ? extent.depth : 0);
    uint32_t count = 1;
    while (texture->target != GL_TEXTURE_RECTANGLE && longest >> count &&
           level_parameter(texture, count, GL_TEXTURE_WIDTH) == ls_max(extent.width >> count, 1))
        count++;
    return count;
}

/* Only a core profile can be asked for a texture's target, so we try to bind it. */
static ls_status
check_target(const struct ls_gl_texture *texture)
{
    static const struct {
        unsigned int target, binding;
    } known[] = {
        {GL_TEXTURE_1D, 0x8068},       {GL_TEXTURE_2D, 0x8069},
        {GL_TEXTURE_3D, 0x806a},       {GL_TEXTURE_RECTANGLE, 0x84f6},
        {GL_TEXTURE_CUBE_MAP, 0x8514}, {GL_TEXTURE_2D_ARRAY, 0x8c1d},
    };
    for (size_t i = 0; i < LS_COUNT_OF(known); i++) {
        if (known[i].target != texture->target || !gl.IsTexture(texture->name))
            continue;
        int before = 0, after = 0;
        gl.GetIntegerv(known[i].binding, &before);
        gl.BindTexture(texture->target, texture->name);
        gl.GetIntegerv(known[i].binding, &after);
        gl.BindTexture(texture->target, (unsigned int)before);
        if ((unsigned int)after == texture->name)
            return LS_OK;
        gl.GetError(); /* which was ours */
    }
    return ls_fail(LS_INVALID_VALUE, "%u is no texture that can be shared with the target %#x",
                   texture->name, texture->target);
}

ls_status
ls_gl_describe_texture(struct ls_gl_texture *texture)
{
    LS_TRY(check_target(texture));
    read_extent(texture);
    LS_TRY(read_format(texture));
    texture->level_count = count_levels(texture);
    return LS_OK;
}

/* The state that says where pixels lie in the program's memory, for each direction. */
enum { STORE_PARAMETERS = 6 };
static const struct {
    unsigned int buffer, binding;
    unsigned int parameters[STORE_PARAMETERS]; /* the alignment, then lengths and skips */
} stores[] = {
    [LS_FROM_GL] = {0x88eb, 0x88ed, {0x0d05, 0x0d02, 0x0d03, 0x0d04, 0x806b, 0x806c}},
    [LS_TO_GL] = {0x88ec, 0x88ef, {0x0cf5, 0x0cf2, 0x0cf3, 0x0cf4, 0x806d, 0x806e}},
};

struct store {
    int buffer, values[STORE_PARAMETERS];
};

static struct store
exchange_store(enum ls_gl_direction direction, struct store wanted)
{
    struct store before = {0};
    gl.GetIntegerv(stores[direction].binding, &before.buffer);
    gl.BindBuffer(stores[direction].buffer, (unsigned int)wanted.buffer);
    for (size_t i = 0; i < STORE_PARAMETERS; i++) {
        gl.GetIntegerv(stores[direction].parameters[i], &before.values[i]);
        gl.PixelStorei(stores[direction].parameters[i], wanted.values[i]);
    }
    return before;
}

static unsigned int
pixel_type(struct ls_format format)
{
    if (format.kind == LS_CHANNEL_FLOAT)
        return format.channel_bits == 16 ? GL_HALF_FLOAT : GL_FLOAT;
    unsigned int type = format.channel_bits == 8    ? GL_BYTE
                        : format.channel_bits == 16 ? GL_SHORT
                                                    : GL_INT;
    return type + (format.kind == LS_CHANNEL_UNSIGNED);
}

void
ls_gl_copy_level(const struct ls_gl_texture *texture, uint32_t index, struct ls_image_level level,
                 enum ls_gl_direction direction)
{
    static const unsigned int layouts[2][3] = {{GL_RED, GL_RG, GL_RGBA},
                                               {GL_RED_INTEGER, GL_RG_INTEGER, GL_RGBA_INTEGER}};
    unsigned int layout = layouts[texture->integer][texture->shape.format.channels / 2];
    unsigned int type = pixel_type(texture->shape.format), name = texture->name;
    int at = (int)index, x = (int)level.size[0], y = (int)level.size[1], z = (int)level.size[2];
    void *texels = (void *)level.address;

    struct store before = exchange_store(direction, (struct store){.values = {1}});
    if (direction == LS_FROM_GL)
        gl.GetTextureImage(name, at, layout, type, (int)ls_min(level.slice * z, INT32_MAX), texels);
    else if (texture->shape.extent.depth)
        gl.TextureSubImage3D(name, at, 0, 0, 0, x, y, z, layout, type, texels);
    else if (texture->shape.extent.height)
        gl.TextureSubImage2D(name, at, 0, 0, x, y, layout, type, texels);
    else
        gl.TextureSubImage1D(name, at, 0, x, layout, type, texels);
    exchange_store(direction, before);
}
