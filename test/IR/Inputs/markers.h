_Bool __frond_region(int, const char *, const char *, const char *, int, int, ...);
void __frond_point(int, const char *, const char *, const char *, int, int, ...);
void __frond_end(void);
void *__frond_var(int);
_Bool __frond_cancelled(void);

#define REGION(directive, signature, ...)                                      \
  if (__frond_region(1, directive, signature, __FILE_NAME__, __LINE__, 3, ##__VA_ARGS__))
#define POINT(directive) __frond_point(1, directive, "", __FILE_NAME__, __LINE__, 3)
#define VAR(type, index) (*(type *)__frond_var(index))
#define END __frond_end()
#define NONE (void *)0
