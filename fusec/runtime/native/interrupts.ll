; Ctrl-C in a launch, at no cost to a kernel: its code has no checks, and is left by `longjmp`.
; That is safe because a kernel takes no lock and allocates nothing.
;
; A watchdog thread looks at the main thread every tick. If it finds the same launch twice, it sends
; a signal, whose handler runs any Python signal handlers that are waiting. If none raises, the
; kernel goes on. If one does, the call is marked as stopped, and each of its threads jumps out.

; A call from Python: its pool, its thread's Python state, whether that is the main thread, and
; whether the call is stopped.
%Call = type { ptr, ptr, i1, i64 }
; A thread that is in a kernel: room for any system's `jmp_buf`, the call, and whether this thread
; made it. The thread-local value $$frame_key points to one, and is null outside kernels.
%Frame = type { [64 x i64], ptr, i1 }

@main_thread = global i64 0
; $$running or $$due while the main thread is in a launch. Otherwise, the ticks that are left until
; the watchdog ends, and 0 once it has.
@watch = global i64 0

declare i32 @_setjmp(ptr) returns_twice
declare void @_longjmp(ptr, i32) noreturn
declare i32 @sigrelse(i32)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_detach(i64)
declare i32 @pthread_kill(i64, i32)
declare i32 @PyErr_CheckSignals()

define internal ptr @watchdog(ptr %unused) nounwind {
entry:
  br label %tick
tick:
  call i32 @usleep(i32 $tick)
  %state = load atomic i64, ptr @watch monotonic, align 8
  %is.due = icmp eq i64 %state, $due
  br i1 %is.due, label %signal, label %count
signal:
  %main = load i64, ptr @main_thread
  call i32 @pthread_kill(i64 %main, i32 $signal)
  br label %tick
count:
  %is.running = icmp eq i64 %state, $running
  %fewer = sub i64 %state, 1
  %next = select i1 %is.running, i64 $due, i64 %fewer
  %swap = cmpxchg ptr @watch, i64 %state, i64 %next monotonic monotonic
  %swapped = extractvalue { i64, i1 } %swap, 1
  %is.last = icmp eq i64 %next, 0
  %ends = and i1 %swapped, %is.last
  br i1 %ends, label %exit, label %tick
exit:
  ret ptr null
}

; The main thread starts a call. It stores the result in `@watch` when the call is over.
define internal i64 @start_watch() nounwind {
entry:
  %thread.at = alloca i64
  %state = atomicrmw xchg ptr @watch, i64 $running monotonic
  %is.gone = icmp eq i64 %state, 0
  br i1 %is.gone, label %start, label %watched
start:
  %status = call i32 @pthread_create(ptr %thread.at, ptr null, ptr @watchdog, ptr null)
  %started = icmp eq i32 %status, 0
  br i1 %started, label %detach, label %refused
refused:
  ret i64 0
detach:
  %thread = load i64, ptr %thread.at
  call i32 @pthread_detach(i64 %thread)
  br label %watched
watched:
  ; A Python signal handler may call a program while another call is under way.
  %is.nested = icmp uge i64 %state, $running
  %after = select i1 %is.nested, i64 $running, i64 $patience
  ret i64 %after
}

define internal i1 @is_stopped(ptr %call) nounwind {
  %stopped.at = getelementptr %Call, ptr %call, i32 0, i32 3
  %stopped = load atomic i64, ptr %stopped.at monotonic, align 8
  %is = icmp ne i64 %stopped, 0
  ret i1 %is
}

define internal void @stop(ptr %call) nounwind {
  %stopped.at = getelementptr %Call, ptr %call, i32 0, i32 3
  store atomic i64 1, ptr %stopped.at seq_cst, align 8
  ret void
}

; Runs Python's signal handlers if it is time to, on the thread that made the call.
define internal void @poll(ptr %call) nounwind {
entry:
  %python.at = getelementptr %Call, ptr %call, i32 0, i32 1
  %is.main.at = getelementptr %Call, ptr %call, i32 0, i32 2
  %is.main = load i1, ptr %is.main.at
  %state = load atomic i64, ptr @watch monotonic, align 8
  %is.due = icmp eq i64 %state, $due
  %is.time = and i1 %is.main, %is.due
  br i1 %is.time, label %ask, label %exit
ask:
  store atomic i64 $running, ptr @watch monotonic, align 8
  %stopped = call i1 @is_stopped(ptr %call)
  br i1 %stopped, label %exit, label %handle
handle:
  ; A handler that calls a program must not be lent the workspaces that are in use.
  %workspaces = call ptr @pthread_getspecific($key $workspace_key)
  call i32 @pthread_setspecific($key $workspace_key, ptr null)
  %python = load ptr, ptr %python.at
  call void @PyEval_RestoreThread(ptr %python)
  %status = call i32 @PyErr_CheckSignals()
  call ptr @PyEval_SaveThread()
  %others = call ptr @pthread_getspecific($key $workspace_key)
  call void @free(ptr %others)
  call i32 @pthread_setspecific($key $workspace_key, ptr %workspaces)
  %raised = icmp ne i32 %status, 0
  br i1 %raised, label %stop, label %exit
stop:
  call void @stop(ptr %call)
  br label %exit
exit:
  ret void
}

; Goes back into a kernel that this thread has left for a moment, or jumps out of it.
define internal void @resume(ptr %frame) nounwind {
entry:
  %call.at = getelementptr %Frame, ptr %frame, i32 0, i32 1
  %is.caller.at = getelementptr %Frame, ptr %frame, i32 0, i32 2
  %call = load ptr, ptr %call.at
  %is.caller = load i1, ptr %is.caller.at
  br i1 %is.caller, label %poll, label %decide
poll:
  call void @poll(ptr %call)
  br label %decide
decide:
  %stopped = call i1 @is_stopped(ptr %call)
  br i1 %stopped, label %jump, label %exit
jump:
  call void @_longjmp(ptr %frame, i32 1)
  unreachable
exit:
  call i32 @pthread_setspecific($key $frame_key, ptr %frame)
  ret void
}

; The handler of $$signal. Outside a kernel it does nothing, and the sender tries again.
define void @on_signal(i32 %number) nounwind {
entry:
  %frame = call ptr @pthread_getspecific($key $frame_key)
  %is.inside = icmp ne ptr %frame, null
  br i1 %is.inside, label %leave, label %exit
leave:
  call i32 @pthread_setspecific($key $frame_key, ptr null)
  ; The signal is blocked until the handler returns, which it may never do.
  call i32 @sigrelse(i32 %number)
  call void @resume(ptr %frame)
  br label %exit
exit:
  ret void
}

; Runs some of a job's tasks, until they are done or the call is stopped.
define internal void @run_tasks(ptr %job.at, i64 %first, i64 %count, i64 %thread) nounwind {
entry:
  %frame = alloca %Frame, align 16
  %mode = alloca i64
  %call.at = getelementptr %Frame, ptr %frame, i32 0, i32 1
  %is.caller.at = getelementptr %Frame, ptr %frame, i32 0, i32 2
  %job = load %Job, ptr %job.at
  %call = extractvalue %Job %job, 5
  %is.caller = icmp eq i64 %thread, 0
  store ptr %call, ptr %call.at
  store i1 %is.caller, ptr %is.caller.at
  %stopped = call i1 @is_stopped(ptr %call)
  br i1 %stopped, label %exit, label %mark
mark:
  call void asm sideeffect "$save_mode", "r,~{memory}"(ptr %mode)
  %jumped = call i32 @_setjmp(ptr %frame) returns_twice
  %is.first = icmp eq i32 %jumped, 0
  br i1 %is.first, label %run, label %restore
restore:
  ; On x86 a signal handler starts with the default rounding and denormals, and this one never ended.
  call void asm sideeffect "$restore_mode", "r,~{memory}"(ptr %mode)
  br label %exit
run:
  %kernel = extractvalue %Job %job, 0
  %words = extractvalue %Job %job, 1
  %workspaces = extractvalue %Job %job, 3
  %stride = extractvalue %Job %job, 4
  %offset = mul i64 %thread, %stride
  %workspace = getelementptr i8, ptr %workspaces, i64 %offset
  call i32 @pthread_setspecific($key $frame_key, ptr %frame)
  call void %kernel(ptr %words, i64 %first, i64 %count, ptr %workspace)
  call i32 @pthread_setspecific($key $frame_key, ptr null)
  br label %exit
exit:
  ret void
}
