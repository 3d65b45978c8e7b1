;===- Team.ll - Threads that a serial program does not notice -------------===;
;
; This is linked into each module that has a parallelised nest, so that the
; program needs nothing but libomp. The new loops run between a call of
; frond.nest.begin that returns true and one of frond.nest.end.
;
; The numbers and sizes are those of Linux on the targets in this folder.
;
;===-----------------------------------------------------------------------===;

; An executable or a shared library keeps one copy.
$frond.nest.begin = comdat any

; Whether this thread is in a nest. A signal handler may run another.
@frond.busy = internal thread_local global i1 false, comdat($frond.nest.begin)
; Whether this thread always runs the original loops.
@frond.serial = internal thread_local global i1 false, comdat($frond.nest.begin)
; omp_get_max_threads() when this thread started its team. It is -1 if libomp
; knows the thread but there is no such team, and 0 before that.
@frond.team.size = internal thread_local global i32 0, comdat($frond.nest.begin)
@frond.cancel.state = internal thread_local global i32 0, comdat($frond.nest.begin)

; The process that holds the lock, which guards the variables after it.
@frond.lock.owner = internal global i32 0, comdat($frond.nest.begin)
; How many of libomp's threads are workers of the teams that were started here.
@frond.workers = internal global i32 0, comdat($frond.nest.begin)
; Whether a nest started libomp, and not the program's own OpenMP.
@frond.owns.runtime = internal global i1 false, comdat($frond.nest.begin)
; If so, the key of thread-specific data that libomp has created.
@frond.runtime.key = internal global i32 -1, comdat($frond.nest.begin)
@frond.watches.fork = internal global i1 false, comdat($frond.nest.begin)
@frond.has.key = internal global i1 false, comdat($frond.nest.begin)
@frond.key = internal global i32 0, comdat($frond.nest.begin)
@frond.main.exited = internal global i8 0, comdat($frond.nest.begin)

@frond.source = private constant [23 x i8] c";unknown;unknown;0;0;;\00", comdat($frond.nest.begin)
@frond.location = private constant { i32, i32, i32, i32, ptr } { i32 0, i32 2, i32 0, i32 22, ptr @frond.source }, comdat($frond.nest.begin)

; Whether the new loops may run. If so, the calling thread has a team.
define linkonce_odr hidden i1 @frond.nest.begin() noinline nounwind comdat {
  %busy.address = call ptr @llvm.threadlocal.address(ptr @frond.busy)
  %serial.address = call ptr @llvm.threadlocal.address(ptr @frond.serial)
  %busy = load volatile i1, ptr %busy.address
  %serial = load i1, ptr %serial.address
  ; A trap must come at the operation and on the thread that the program chose.
  %fp = call i64 @frond.fp.get()
  %traps = call i1 @frond.fp.traps(i64 %fp)
  %unavailable = or i1 %busy, %serial
  %refused = or i1 %unavailable, %traps
  br i1 %refused, label %no, label %enter
enter:
  store volatile i1 true, ptr %busy.address
  %errno.address = call ptr @__errno_location()
  %errno = load i32, ptr %errno.address
  ; The nest had no cancellation point, but libomp has some.
  %state = call ptr @llvm.threadlocal.address(ptr @frond.cancel.state)
  call i32 @pthread_setcancelstate(i32 1, ptr %state) ; PTHREAD_CANCEL_DISABLE
  %in.handler = call i1 @frond.may.be.in.handler()
  br i1 %in.handler, label %restore, label %find
find:
  %found = call i1 @frond.find.team()
  br label %restore
restore:
  %has.team = phi i1 [ false, %enter ], [ %found, %find ]
  store i32 %errno, ptr %errno.address
  call void @frond.fp.set(i64 %fp)
  br i1 %has.team, label %yes, label %leave
leave:
  call void @frond.nest.end()
  br label %no
yes:
  ret i1 true
no:
  ret i1 false
}

define linkonce_odr hidden void @frond.nest.end() noinline nounwind comdat($frond.nest.begin) {
  %disabled = alloca i32
  %state.address = call ptr @llvm.threadlocal.address(ptr @frond.cancel.state)
  %state = load i32, ptr %state.address
  %busy.address = call ptr @llvm.threadlocal.address(ptr @frond.busy)
  store volatile i1 false, ptr %busy.address
  call i32 @pthread_setcancelstate(i32 %state, ptr %disabled)
  ret void
}

; Neither libomp nor malloc may be called in a signal handler. While one runs,
; its signal is blocked, so this looks for a blocked signal that has a handler.
define internal i1 @frond.may.be.in.handler() nounwind comdat($frond.nest.begin) {
entry:
  %mask = alloca [16 x i64]
  %action = alloca [19 x i64]
  call i32 @pthread_sigmask(i32 0, ptr null, ptr %mask)
  %blocked = load i64, ptr %mask
  br label %next
next:
  %left = phi i64 [ %blocked, %entry ], [ %rest, %ask ]
  %done = icmp eq i64 %left, 0
  br i1 %done, label %no, label %ask
ask:
  %bit = call i64 @llvm.cttz(i64 %left, i1 true)
  %index = trunc i64 %bit to i32
  %signal = add i32 %index, 1
  %below = sub i64 %left, 1
  %rest = and i64 %left, %below
  store i64 0, ptr %action
  call i32 @sigaction(i32 %signal, ptr null, ptr %action)
  %handler = load i64, ptr %action
  %is.handled = icmp ugt i64 %handler, 1 ; Neither SIG_DFL nor SIG_IGN.
  br i1 %is.handled, label %yes, label %next
yes:
  ret i1 true
no:
  ret i1 false
}

; Whether this thread is outside any OpenMP region, and can fork without
; creating a thread.
define internal i1 @frond.find.team() nounwind comdat($frond.nest.begin) {
  %size.address = call ptr @llvm.threadlocal.address(ptr @frond.team.size)
  %size = load i32, ptr %size.address
  %is.known = icmp ne i32 %size, 0
  ; The program may have shut libomp down with omp_pause_resource.
  %threads = call i32 @__kmpc_global_num_threads(ptr @frond.location)
  %workers = load atomic i32, ptr @frond.workers monotonic, align 4
  %is.running = icmp sgt i32 %threads, %workers
  %can.ask = and i1 %is.known, %is.running
  br i1 %can.ask, label %ask.level, label %check
ask.level:
  %level = call i32 @omp_get_level()
  %in.region = icmp ne i32 %level, 0
  br i1 %in.region, label %no, label %ask.size
ask.size:
  %wanted = call i32 @omp_get_max_threads()
  %is.same = icmp eq i32 %wanted, %size
  br i1 %is.same, label %yes, label %check
check:
  %shows.settings = call i1 @frond.is.on(ptr @frond.display.env)
  %shows.affinity = call i1 @frond.is.on(ptr @frond.display.affinity)
  %prints = or i1 %shows.settings, %shows.affinity
  %is.cramped = call i1 @frond.has.small.stack()
  %refused = or i1 %prints, %is.cramped
  br i1 %refused, label %never, label %start
start:
  %started = call i1 @frond.start.team()
  ret i1 %started
never:
  %serial.address = call ptr @llvm.threadlocal.address(ptr @frond.serial)
  store i1 true, ptr %serial.address
  br label %no
yes:
  ret i1 true
no:
  ret i1 false
}

; With either of these, libomp would add to the program's output.
@frond.display.env = private constant [16 x i8] c"OMP_DISPLAY_ENV\00", comdat($frond.nest.begin)
@frond.display.affinity = private constant [21 x i8] c"OMP_DISPLAY_AFFINITY\00", comdat($frond.nest.begin)
@frond.false = private constant [6 x i8] c"false\00", comdat($frond.nest.begin)

define internal i1 @frond.is.on(ptr %name) nounwind comdat($frond.nest.begin) {
  %value = call ptr @getenv(ptr %name)
  %is.unset = icmp eq ptr %value, null
  %text = select i1 %is.unset, ptr @frond.false, ptr %value
  %order = call i32 @strcasecmp(ptr %text, ptr @frond.false)
  %is.on = icmp ne i32 %order, 0
  ret i1 %is.on
}

; Packed tiles and libomp need stack that the original loops did not.
define internal i1 @frond.is.small(i64 %stack.size) nounwind comdat($frond.nest.begin) {
  %is.small = icmp ult i64 %stack.size, 524288
  ret i1 %is.small
}

define internal i1 @frond.is.main() nounwind comdat($frond.nest.begin) {
  %thread = call i32 @gettid()
  %process = call i32 @getpid()
  %is.main = icmp eq i32 %thread, %process
  ret i1 %is.main
}

; The main thread's stack grows, and asking for its size reads a file.
define internal i1 @frond.has.small.stack() nounwind comdat($frond.nest.begin) {
  %attributes = alloca [8 x i64]
  %size.address = alloca i64
  %is.main = call i1 @frond.is.main()
  br i1 %is.main, label %no, label %ask
ask:
  %self = call i64 @pthread_self()
  %status = call i32 @pthread_getattr_np(i64 %self, ptr %attributes)
  %failed = icmp ne i32 %status, 0
  br i1 %failed, label %yes, label %measure
measure:
  call i32 @pthread_attr_getstacksize(ptr %attributes, ptr %size.address)
  call i32 @pthread_attr_destroy(ptr %attributes)
  %size = load i64, ptr %size.address
  %is.small = call i1 @frond.is.small(i64 %size)
  ret i1 %is.small
yes:
  ret i1 true
no:
  ret i1 false
}

; The child of a fork has another process id, so it finds the lock free.
define internal void @frond.lock() nounwind comdat($frond.nest.begin) {
  %self = call i32 @getpid()
  br label %try
try:
  %owner = atomicrmw xchg ptr @frond.lock.owner, i32 %self seq_cst
  %is.held = icmp eq i32 %owner, %self
  br i1 %is.held, label %wait, label %done
wait:
  call i32 @sched_yield()
  br label %try
done:
  ret void
}

define internal void @frond.unlock() nounwind comdat($frond.nest.begin) {
  store atomic i32 0, ptr @frond.lock.owner seq_cst, align 4
  ret void
}

; A set of processors, and whether it could be read.
%frond.affinity = type { [128 x i64], i1 }

define internal void @frond.save.affinity(ptr %saved) nounwind comdat($frond.nest.begin) {
  %status = call i32 @sched_getaffinity(i32 0, i64 1024, ptr %saved)
  %is.read = icmp eq i32 %status, 0
  %flag = getelementptr %frond.affinity, ptr %saved, i32 0, i32 1
  store i1 %is.read, ptr %flag
  ret void
}

define internal void @frond.restore.affinity(ptr %saved) nounwind comdat($frond.nest.begin) {
  %flag = getelementptr %frond.affinity, ptr %saved, i32 0, i32 1
  %is.read = load i1, ptr %flag
  br i1 %is.read, label %restore, label %done
restore:
  call i32 @sched_setaffinity(i32 0, i64 1024, ptr %saved)
  br label %done
done:
  ret void
}

; A new thread inherits its signal mask, so the workers are created with every
; signal blocked but those that a fault raises. libomp binds the calling thread
; when it first forks, and that is undone.
define internal i1 @frond.start.team() noinline cold nounwind comdat($frond.nest.begin) {
  %signals = alloca [16 x i64]
  %mask = alloca [16 x i64]
  %affinity = alloca %frond.affinity
  call i32 @sigfillset(ptr %signals)
  %all = load i64, ptr %signals
  ; SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV and SIGSYS are left out.
  %asynchronous = and i64 %all, u0xFFFFFFFFBFFFFB27
  store i64 %asynchronous, ptr %signals
  call i32 @pthread_sigmask(i32 0, ptr %signals, ptr %mask) ; SIG_BLOCK
  call void @frond.save.affinity(ptr %affinity)
  call void @frond.lock()
  %threads = call i32 @__kmpc_global_num_threads(ptr @frond.location)
  %is.stopped = icmp eq i32 %threads, 0
  br i1 %is.stopped, label %stopped, label %fork
stopped:
  store atomic i32 0, ptr @frond.workers monotonic, align 4
  store i1 true, ptr @frond.owns.runtime
  call void @kmp_set_warnings_off()
  %key = call i32 @frond.next.key()
  store i32 %key, ptr @frond.runtime.key
  br label %fork
fork:
  %size = call i32 @frond.fork.workers()
  %size.address = call ptr @llvm.threadlocal.address(ptr @frond.team.size)
  store i32 %size, ptr %size.address
  call void @frond.watch.fork()
  call void @frond.watch.exit()
  call void @frond.unlock()
  call void @frond.restore.affinity(ptr %affinity)
  call i32 @pthread_sigmask(i32 2, ptr %mask, ptr null) ; SIG_SETMASK
  %has.team = icmp sgt i32 %size, 0
  ret i1 %has.team
}

; Runs an empty region on the largest team that a nest can get, and returns the
; value for frond.team.size.
define internal i32 @frond.fork.workers() nounwind comdat($frond.nest.begin) {
  %level = call i32 @omp_get_level()
  %in.region = icmp ne i32 %level, 0
  %stack.size = call i64 @kmp_get_stacksize_s()
  %is.small = call i1 @frond.is.small(i64 %stack.size)
  %refused = or i1 %in.region, %is.small
  br i1 %refused, label %none, label %fork
fork:
  %dynamic = call i32 @omp_get_dynamic()
  call void @omp_set_dynamic(i32 0)
  call void (ptr, i32, ptr, ...) @__kmpc_fork_call(ptr @frond.location, i32 0, ptr @frond.count.worker)
  call void @omp_set_dynamic(i32 %dynamic)
  %size = call i32 @omp_get_max_threads()
  ret i32 %size
none:
  ret i32 -1
}

; A worker only runs code in a region, where nests stay serial.
define internal void @frond.count.worker(ptr %global.thread, ptr %thread) nounwind comdat($frond.nest.begin) {
  %number = load i32, ptr %thread
  %is.primary = icmp eq i32 %number, 0
  %serial.address = call ptr @llvm.threadlocal.address(ptr @frond.serial)
  %is.counted = load i1, ptr %serial.address
  %skip = or i1 %is.primary, %is.counted
  br i1 %skip, label %done, label %count
count:
  store i1 true, ptr %serial.address
  atomicrmw add ptr @frond.workers, i32 1 monotonic
  br label %done
done:
  ret void
}

; In the child of a fork there are no workers. libomp starts again there, which
; resets the thread's affinity and may raise floating-point flags. Its handler
; was registered first, so it runs before this one.
@frond.fork.affinity = internal thread_local global %frond.affinity zeroinitializer, comdat($frond.nest.begin)
@frond.fork.key = internal thread_local global i32 -1, comdat($frond.nest.begin)
@frond.fork.fp = internal thread_local global i64 0, comdat($frond.nest.begin)

define internal void @frond.watch.fork() nounwind comdat($frond.nest.begin) {
  %watches = load i1, ptr @frond.watches.fork
  br i1 %watches, label %done, label %register
register:
  store i1 true, ptr @frond.watches.fork
  ; glibc has pthread_atfork only in a static library, where a JIT cannot find it.
  %is.glibc = icmp ne ptr @__register_atfork, null
  br i1 %is.glibc, label %glibc, label %posix
glibc:
  call i32 @__register_atfork(ptr @frond.before.fork, ptr null, ptr @frond.in.child, ptr @frond.watches.fork)
  br label %done
posix:
  call i32 @pthread_atfork(ptr @frond.before.fork, ptr null, ptr @frond.in.child)
  br label %done
done:
  ret void
}

define internal void @frond.before.fork() nounwind comdat($frond.nest.begin) {
  %fp = call i64 @frond.fp.get()
  %fp.address = call ptr @llvm.threadlocal.address(ptr @frond.fork.fp)
  store i64 %fp, ptr %fp.address
  ; A thread that the program's own OpenMP has bound is meant to be released.
  %owns = load i1, ptr @frond.owns.runtime
  br i1 %owns, label %save, label %done
save:
  %affinity = call ptr @llvm.threadlocal.address(ptr @frond.fork.affinity)
  call void @frond.save.affinity(ptr %affinity)
  %key = call i32 @frond.next.key()
  %key.address = call ptr @llvm.threadlocal.address(ptr @frond.fork.key)
  store i32 %key, ptr %key.address
  br label %done
done:
  ret void
}

define internal void @frond.in.child() nounwind comdat($frond.nest.begin) {
  store atomic i32 0, ptr @frond.workers monotonic, align 4
  store atomic i8 0, ptr @frond.main.exited seq_cst, align 1
  %size.address = call ptr @llvm.threadlocal.address(ptr @frond.team.size)
  store i32 0, ptr %size.address
  call void @frond.forget.runtime.key()
  call void @frond.watch.exit()
  %affinity = call ptr @llvm.threadlocal.address(ptr @frond.fork.affinity)
  call void @frond.restore.affinity(ptr %affinity)
  %fp.address = call ptr @llvm.threadlocal.address(ptr @frond.fork.fp)
  %fp = load i64, ptr %fp.address
  call void @frond.fp.set(i64 %fp)
  ret void
}

; The key that pthread_key_create gives next, or -1.
define internal i32 @frond.next.key() nounwind comdat($frond.nest.begin) {
  %key.address = alloca i32
  %status = call i32 @pthread_key_create(ptr %key.address, ptr null)
  %created = icmp eq i32 %status, 0
  br i1 %created, label %delete, label %none
delete:
  %key = load i32, ptr %key.address
  call i32 @pthread_key_delete(i32 %key)
  ret i32 %key
none:
  ret i32 -1
}

; In a child, libomp creates a second key and leaves the first. If this thread
; then ended, libomp's destructor would run twice and crash. Its value is a
; thread's number, which tells it from a key that another thread took first.
define internal void @frond.forget.runtime.key() nounwind comdat($frond.nest.begin) {
  %old = load i32, ptr @frond.runtime.key
  %new.address = call ptr @llvm.threadlocal.address(ptr @frond.fork.key)
  %new = load i32, ptr %new.address
  store i32 %new, ptr @frond.runtime.key
  %is.known = icmp ne i32 %old, -1
  br i1 %is.known, label %read, label %done
read:
  %value = call ptr @pthread_getspecific(i32 %old)
  %is.number = icmp ult ptr %value, inttoptr (i64 4096 to ptr)
  br i1 %is.number, label %clear, label %done
clear:
  call i32 @pthread_setspecific(i32 %old, ptr null)
  br label %done
done:
  ret void
}

; After pthread_exit in main, a process lasts until its last thread ends. So
; libomp's workers are stopped once main and all that have used them are gone.
; The constructor watches the main thread, and the destructor serves dlclose.
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @frond.watch.exit, ptr @frond.nest.begin }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @frond.unwatch, ptr @frond.nest.begin }]

define internal void @frond.watch.exit() nounwind comdat($frond.nest.begin) {
  %has.key = load i1, ptr @frond.has.key
  br i1 %has.key, label %watch, label %create
create:
  %status = call i32 @pthread_key_create(ptr @frond.key, ptr @frond.on.exit)
  %created = icmp eq i32 %status, 0
  store i1 %created, ptr @frond.has.key
  br i1 %created, label %watch, label %done
watch:
  %key = load i32, ptr @frond.key
  call i32 @pthread_setspecific(i32 %key, ptr inttoptr (i64 1 to ptr))
  br label %done
done:
  ret void
}

define internal void @frond.unwatch() nounwind comdat($frond.nest.begin) {
  ; This removes the handlers that were registered under that address.
  call void @__cxa_finalize(ptr @frond.watches.fork)
  %has.key = load i1, ptr @frond.has.key
  br i1 %has.key, label %delete, label %done
delete:
  store i1 false, ptr @frond.has.key
  %key = load i32, ptr @frond.key
  call i32 @pthread_key_delete(i32 %key)
  br label %done
done:
  ret void
}

define internal void @frond.on.exit(ptr %round) nounwind comdat($frond.nest.begin) {
  ; By the second round of destructors, libomp's has forgotten this thread.
  %is.first = icmp eq ptr %round, inttoptr (i64 1 to ptr)
  br i1 %is.first, label %postpone, label %leave
postpone:
  %key = load i32, ptr @frond.key
  call i32 @pthread_setspecific(i32 %key, ptr inttoptr (i64 2 to ptr))
  ret void
leave:
  %serial.address = call ptr @llvm.threadlocal.address(ptr @frond.serial)
  store i1 true, ptr %serial.address
  %is.main = call i1 @frond.is.main()
  %own = zext i1 %is.main to i8
  %earlier = atomicrmw or ptr @frond.main.exited, i8 %own seq_cst
  %exited = or i8 %earlier, %own
  %main.runs = icmp eq i8 %exited, 0
  br i1 %main.runs, label %done, label %count
count:
  call void @frond.lock()
  %threads = call i32 @__kmpc_global_num_threads(ptr @frond.location)
  %workers = load atomic i32, ptr @frond.workers monotonic, align 4
  %has.workers = icmp ne i32 %workers, 0
  %only.workers = icmp eq i32 %threads, %workers
  %is.unused = and i1 %has.workers, %only.workers
  br i1 %is.unused, label %stop, label %unlock
stop:
  ; A worker that ends meanwhile must not wait for the lock.
  store atomic i8 0, ptr @frond.main.exited seq_cst, align 1
  call void @frond.stop.runtime()
  store atomic i32 0, ptr @frond.workers monotonic, align 4
  store atomic i8 1, ptr @frond.main.exited seq_cst, align 1
  br label %unlock
unlock:
  call void @frond.unlock()
  br label %done
done:
  ret void
}

; Only a thread that libomp knows can shut it down, and one that it has
; forgotten cannot register again. So a new thread does it.
define internal void @frond.stop.runtime() nounwind comdat($frond.nest.begin) {
  %thread.address = alloca i64
  %state = alloca i32
  call i32 @pthread_setcancelstate(i32 1, ptr %state) ; PTHREAD_CANCEL_DISABLE
  %status = call i32 @pthread_create(ptr %thread.address, ptr null, ptr @frond.pause, ptr null)
  %created = icmp eq i32 %status, 0
  br i1 %created, label %join, label %done
join:
  %thread = load i64, ptr %thread.address
  call i32 @pthread_join(i64 %thread, ptr null)
  br label %done
done:
  ret void
}

define internal ptr @frond.pause(ptr %unused) nounwind comdat($frond.nest.begin) {
  call i32 @__kmpc_global_thread_num(ptr @frond.location)
  call i32 @omp_pause_resource_all(i32 2) ; omp_pause_hard
  ret ptr null
}

declare i32 @__kmpc_global_num_threads(ptr)
declare i32 @__kmpc_global_thread_num(ptr)
declare void @__kmpc_fork_call(ptr, i32, ptr, ...)
declare i64 @kmp_get_stacksize_s()
declare void @kmp_set_warnings_off()
declare i32 @omp_get_dynamic()
declare i32 @omp_get_level()
declare i32 @omp_get_max_threads()
declare i32 @omp_pause_resource_all(i32 signext)
declare void @omp_set_dynamic(i32 signext)

declare void @__cxa_finalize(ptr)
declare ptr @__errno_location()
declare extern_weak i32 @__register_atfork(ptr, ptr, ptr, ptr)
declare ptr @getenv(ptr)
declare i32 @getpid()
declare i32 @gettid()
declare extern_weak i32 @pthread_atfork(ptr, ptr, ptr)
declare i32 @pthread_attr_destroy(ptr)
declare i32 @pthread_attr_getstacksize(ptr, ptr)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_getattr_np(i64, ptr)
declare ptr @pthread_getspecific(i32 signext)
declare i32 @pthread_join(i64, ptr)
declare i32 @pthread_key_create(ptr, ptr)
declare i32 @pthread_key_delete(i32 signext)
declare i64 @pthread_self()
declare i32 @pthread_setcancelstate(i32 signext, ptr)
declare i32 @pthread_setspecific(i32 signext, ptr)
declare i32 @pthread_sigmask(i32 signext, ptr, ptr)
declare i32 @sched_getaffinity(i32 signext, i64, ptr)
declare i32 @sched_setaffinity(i32 signext, i64, ptr)
declare i32 @sched_yield()
declare i32 @sigaction(i32 signext, ptr, ptr)
declare i32 @sigfillset(ptr)
declare i32 @strcasecmp(ptr, ptr)
