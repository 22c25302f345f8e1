; The two ways to launch a kernel: from Python, and from a host loop that is native code.

@format = private constant [6 x i8] c"LyOLL\00"
@pair = private constant [3 x i8] c"LL\00"
@nothing = private constant i8 0

declare i64 @strlen(ptr)
declare ptr @memcpy(ptr, ptr, i64)
declare ptr @memset(ptr, i32, i64)
declare ptr @aligned_alloc(i64, i64)
declare void @free(ptr)
declare i32 @PyArg_ParseTuple(ptr, ptr, ...)
declare ptr @Py_BuildValue(ptr, ...)
declare ptr @PyObject_CallFunction(ptr, ptr, ...)
declare void @Py_DecRef(ptr)
declare ptr @PyLong_AsVoidPtr(ptr)
declare ptr @PyTuple_GetItem(ptr, i64)
declare i64 @PyLong_AsLongLong(ptr)
declare i32 @PyObject_GetBuffer(ptr, ptr, i32)
declare void @PyBuffer_Release(ptr)
declare ptr @PyErr_Occurred()
declare ptr @PyErr_NoMemory()
declare ptr @PyEval_SaveThread()
declare void @PyEval_RestoreThread(ptr)

; The memory that this thread lends to its launches, grown to `%bytes`, or null if there is none.
; The thread-local value $$workspace_key points to the page before it, which holds its size.
define internal ptr @workspaces(i64 %bytes) nounwind {
entry:
  %held = call ptr @pthread_getspecific($key $workspace_key)
  %has = icmp ne ptr %held, null
  br i1 %has, label %measure, label %grow
measure:
  %size = load i64, ptr %held
  %fits = icmp uge i64 %size, %bytes
  br i1 %fits, label %lend, label %grow
grow:
  call void @free(ptr %held)
  %whole = call i64 @llvm.uadd.sat.i64(i64 %bytes, i64 $page)
  %new = call ptr @aligned_alloc(i64 $page, i64 %whole)
  call i32 @pthread_setspecific($key $workspace_key, ptr %new)
  %got = icmp ne ptr %new, null
  br i1 %got, label %label, label %none
none:
  ret ptr null
label:
  ; A matmul multiplies the unused rows of its last strip too, and leftover bits read as denormals.
  call ptr @memset(ptr %new, i32 0, i64 %whole)
  store i64 %bytes, ptr %new
  br label %lend
lend:
  %block = phi ptr [ %held, %measure ], [ %new, %label ]
  %memory = getelementptr i8, ptr %block, i64 $page
  ret ptr %memory
}

; Gives a launch its workspaces, and runs it. With no memory for them, it stops the call.
define internal void @dispatch(ptr %call, ptr %kernel, ptr %words, i64 %grid, i64 %bytes) nounwind {
entry:
  %job = alloca %Job
  %words.at = getelementptr %Job, ptr %job, i32 0, i32 1
  %grid.at = getelementptr %Job, ptr %job, i32 0, i32 2
  %workspaces.at = getelementptr %Job, ptr %job, i32 0, i32 3
  %stride.at = getelementptr %Job, ptr %job, i32 0, i32 4
  %call.at = getelementptr %Job, ptr %job, i32 0, i32 5
  %pool = load ptr, ptr %call
  ; On pages of its own, a thread's workspace is safe from another's prefetcher.
  %negated = sub i64 0, %bytes
  %padding = urem i64 %negated, $page
  %stride = add i64 %bytes, %padding
  store ptr %kernel, ptr %job
  store ptr %words, ptr %words.at
  store i64 %grid, ptr %grid.at
  store ptr null, ptr %workspaces.at
  store i64 %stride, ptr %stride.at
  store ptr %call, ptr %call.at
  %needs = icmp ne i64 %bytes, 0
  br i1 %needs, label %lend, label %run
lend:
  %threads.at = getelementptr i8, ptr %pool, i64 $threads
  %threads = load i64, ptr %threads.at
  %product = mul i64 %stride, %threads
  %is.absurd = icmp ugt i64 %bytes, u0xFFFFFFFFFFFF
  %total = select i1 %is.absurd, i64 -1, i64 %product
  %workspaces = call ptr @workspaces(i64 %total)
  store ptr %workspaces, ptr %workspaces.at
  %got = icmp ne ptr %workspaces, null
  br i1 %got, label %run, label %stop
stop:
  call void @stop(ptr %call)
  ret void
run:
  call void @run(ptr %pool, ptr %job)
  ret void
}

; Called by a host loop, which runs as the one task of a launch from Python. Saved programs hold
; such loops, so this signature never changes.
define void @launch_from_loop(ptr %kernel, ptr %words, i64 %grid, i64 %bytes) nounwind {
  %frame = call ptr @pthread_getspecific($key $frame_key)
  call i32 @pthread_setspecific($key $frame_key, ptr null)
  %call.at = getelementptr %Frame, ptr %frame, i32 0, i32 1
  %call = load ptr, ptr %call.at
  call void @dispatch(ptr %call, ptr %kernel, ptr %words, i64 %grid, i64 %bytes)
  call void @resume(ptr %frame)
  ret void
}

; Lets a host loop call a Python function of two integers, which gives an address. If that raises,
; the call stops. This signature never changes either.
define ptr @python_from_loop(ptr %function, i64 %a, i64 %b) nounwind {
entry:
  %frame = call ptr @pthread_getspecific($key $frame_key)
  call i32 @pthread_setspecific($key $frame_key, ptr null)
  %call.at = getelementptr %Frame, ptr %frame, i32 0, i32 1
  %call = load ptr, ptr %call.at
  %python.at = getelementptr %Call, ptr %call, i32 0, i32 1
  %python = load ptr, ptr %python.at
  call void @PyEval_RestoreThread(ptr %python)
  %result = call ptr (ptr, ptr, ...) @PyObject_CallFunction(ptr %function, ptr @pair, i64 %a, i64 %b)
  %raised = icmp eq ptr %result, null
  br i1 %raised, label %stop, label %convert
stop:
  call void @stop(ptr %call)
  br label %back
convert:
  %converted = call ptr @PyLong_AsVoidPtr(ptr %result)
  call void @Py_DecRef(ptr %result)
  br label %back
back:
  %address = phi ptr [ null, %stop ], [ %converted, %convert ]
  call ptr @PyEval_SaveThread()
  call void @resume(ptr %frame)
  ret ptr %address
}

; A Python builtin, because a call through ctypes would take longer than a small kernel does.
; `%self` is the pool's address. See `Pool.launch` for the arguments.
define ptr @launch(ptr %self, ptr %arguments) nounwind {
entry:
  %view = alloca [16 x ptr]  ; Room for a Py_buffer, which starts with the address.
  %kinds.at = alloca ptr
  %tuple.at = alloca ptr
  %kernel.at = alloca ptr
  %grid.at = alloca i64
  %bytes.at = alloca i64
  %call = alloca %Call
  %python.at = getelementptr %Call, ptr %call, i32 0, i32 1
  %is.main.at = getelementptr %Call, ptr %call, i32 0, i32 2
  store %Call zeroinitializer, ptr %call
  %parsed = call i32 (ptr, ptr, ...) @PyArg_ParseTuple(
      ptr %arguments, ptr @format,
      ptr %kernel.at, ptr %kinds.at, ptr %tuple.at, ptr %grid.at, ptr %bytes.at)
  %valid = icmp ne i32 %parsed, 0
  br i1 %valid, label %unpack, label %fail
unpack:
  %kinds = load ptr, ptr %kinds.at
  %tuple = load ptr, ptr %tuple.at
  %count = call i64 @strlen(ptr %kinds)
  %words = alloca i64, i64 %count
  br label %next
next:
  %i = phi i64 [ 0, %unpack ], [ %following, %keep ]
  %all = icmp eq i64 %i, %count
  br i1 %all, label %go, label %fetch
fetch:
  %item = call ptr @PyTuple_GetItem(ptr %tuple, i64 %i)
  %kind.at = getelementptr i8, ptr %kinds, i64 %i
  %kind = load i8, ptr %kind.at
  %is.array = icmp eq i8 %kind, 42  ; *
  br i1 %is.array, label %array, label %integer
array:
  %status = call i32 @PyObject_GetBuffer(ptr %item, ptr %view, i32 0)
  %viewed = icmp eq i32 %status, 0
  br i1 %viewed, label %address, label %fail
address:
  %data = load i64, ptr %view
  call void @PyBuffer_Release(ptr %view)
  br label %keep
integer:
  %number = call i64 @PyLong_AsLongLong(ptr %item)
  %error = call ptr @PyErr_Occurred()
  %converted = icmp eq ptr %error, null
  br i1 %converted, label %keep, label %fail
keep:
  %word = phi i64 [ %data, %address ], [ %number, %integer ]
  %word.at = getelementptr i64, ptr %words, i64 %i
  store i64 %word, ptr %word.at
  %following = add i64 %i, 1
  br label %next
go:
  %pool = call ptr @PyLong_AsVoidPtr(ptr %self)
  %python = call ptr @PyEval_SaveThread()
  %thread = call i64 @pthread_self()
  %main = load i64, ptr @main_thread
  %is.main = icmp eq i64 %thread, %main
  store ptr %pool, ptr %call
  store ptr %python, ptr %python.at
  store i1 %is.main, ptr %is.main.at
  %kernel = load ptr, ptr %kernel.at
  %grid = load i64, ptr %grid.at
  %bytes = load i64, ptr %bytes.at
  br i1 %is.main, label %watched, label %unwatched
watched:
  %after = call i64 @start_watch()
  call void @dispatch(ptr %call, ptr %kernel, ptr %words, i64 %grid, i64 %bytes)
  store atomic i64 %after, ptr @watch monotonic, align 8
  br label %back
unwatched:
  call void @dispatch(ptr %call, ptr %kernel, ptr %words, i64 %grid, i64 %bytes)
  br label %back
back:
  call void @PyEval_RestoreThread(ptr %python)
  %stopped = call i1 @is_stopped(ptr %call)
  br i1 %stopped, label %why, label %done
done:
  %none = call ptr (ptr, ...) @Py_BuildValue(ptr @nothing)
  ret ptr %none
why:
  %exception = call ptr @PyErr_Occurred()
  %raised = icmp ne ptr %exception, null
  br i1 %raised, label %fail, label %exhausted
exhausted:
  call ptr @PyErr_NoMemory()
  br label %fail
fail:
  ret ptr null
}

; A kernel that gives its arguments back, which is the quickest way to the addresses of many arrays.
; The first is where to write the words, and the second is how many follow it.
define void @echo(ptr %words, i64 %first, i64 %count, ptr %workspace) nounwind {
  %target = load ptr, ptr %words
  %length.at = getelementptr i64, ptr %words, i64 1
  %length = load i64, ptr %length.at
  %bytes = mul i64 %length, 8
  %source = getelementptr i64, ptr %words, i64 2
  call ptr @memcpy(ptr %target, ptr %source, i64 %bytes)
  ret void
}
