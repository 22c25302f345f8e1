; The thread pool's native half. pool.py compiles it with interrupts.ll and launch.ll, after filling
; in constants such as $$pause.
;
; A launch publishes its job by storing the number of tasks in `left`. A thread claims some by
; lowering `left`, and only then reads the job, which cannot end before those tasks do. So the
; caller waits for claimed tasks alone, never for a worker that is asleep or descheduled.
;
; Every pointer to a pool is to the `State` of pool.py, whose fields are filled in as $$name.

; The kernel, its arguments, the grid, the first thread's workspace, the bytes to the next, and the
; `%Call` of interrupts.ll.
%Job = type { ptr, ptr, i64, ptr, i64, ptr }

declare i32 @pthread_mutex_lock(ptr)
declare i32 @pthread_mutex_unlock(ptr)
declare i32 @pthread_cond_wait(ptr, ptr)
declare i32 @pthread_cond_broadcast(ptr)
declare ptr @pthread_getspecific($key)
declare i32 @pthread_setspecific($key, ptr)
declare i64 @pthread_self()
declare i32 @usleep(i32)

; Where a thread of the pool leaves its identity while it runs tasks, so that it can be signalled.
define internal ptr @seat(ptr %pool, i64 %thread) nounwind {
  %seats.at = getelementptr i8, ptr %pool, i64 $seats
  %seats = load ptr, ptr %seats.at
  %seat = getelementptr [16 x i64], ptr %seats, i64 %thread
  ret ptr %seat
}

; Claims and runs tasks until none is left. A claim takes a share of the rest, so that runs of
; neighbouring tasks stay on one thread and all threads finish together.
;
; Even threads take them from the front of the grid and odd ones from the back. A thread then tends
; to read the part of a tensor that it wrote in the launch before, which is still in its own cache.
define internal void @work(ptr %pool, i64 %thread) nounwind {
entry:
  %left.at = getelementptr i8, ptr %pool, i64 $left
  %pending.at = getelementptr i8, ptr %pool, i64 $pending
  %shares.at = getelementptr i8, ptr %pool, i64 $shares
  %job.at = getelementptr i8, ptr %pool, i64 $job
  %grid.at = getelementptr %Job, ptr %job.at, i32 0, i32 2
  %is.odd = trunc i64 %thread to i1
  %end = select i1 %is.odd, i64 2, i64 1
  %taken.at = getelementptr i64, ptr %left.at, i64 %end
  %seat = call ptr @seat(ptr %pool, i64 %thread)
  %self = call i64 @pthread_self()
  %shares = load i64, ptr %shares.at
  br label %look
look:
  %left = load atomic i64, ptr %left.at monotonic, align 8
  %any = icmp sgt i64 %left, 0
  br i1 %any, label %claim, label %exit
claim:
  %others = sub i64 %left, 1
  %share = udiv i64 %others, %shares
  %count = add i64 %share, 1
  %rest = sub i64 %left, %count
  %swap = cmpxchg ptr %left.at, i64 %left, i64 %rest acquire monotonic
  %claimed = extractvalue { i64, i1 } %swap, 1
  br i1 %claimed, label %run, label %look
run:
  %grid = load i64, ptr %grid.at
  %taken = atomicrmw add ptr %taken.at, i64 %count monotonic
  %beyond = sub i64 %grid, %taken
  %from.back = sub i64 %beyond, %count
  %first = select i1 %is.odd, i64 %from.back, i64 %taken
  store atomic i64 %self, ptr %seat monotonic, align 8
  call void @run_tasks(ptr %job.at, i64 %first, i64 %count, i64 %thread)
  store atomic i64 0, ptr %seat monotonic, align 8
  atomicrmw sub ptr %pending.at, i64 %count release
  br label %look
exit:
  ret void
}

; Polls a counter for a short while. True once its being zero is as `%zero` asks.
define internal i1 @spin(ptr %counter, i1 %zero) nounwind {
entry:
  br label %poll
poll:
  %polls = phi i64 [ 0, %entry ], [ %next, %pause ]
  %value = load atomic i64, ptr %counter acquire, align 8
  %is.zero = icmp eq i64 %value, 0
  %reached = icmp eq i1 %is.zero, %zero
  br i1 %reached, label %exit, label %pause
pause:
  call void asm sideeffect "$pause", ""()
  %next = add i64 %polls, 1
  %again = icmp ult i64 %next, $spins
  br i1 %again, label %poll, label %exit
exit:
  ret i1 %reached
}

define ptr @worker(ptr %pool) nounwind {
entry:
  %left.at = getelementptr i8, ptr %pool, i64 $left
  %started.at = getelementptr i8, ptr %pool, i64 $started
  %sleepers.at = getelementptr i8, ptr %pool, i64 $sleepers
  %closed.at = getelementptr i8, ptr %pool, i64 $closed
  %mutex = getelementptr i8, ptr %pool, i64 $mutex
  %condition = getelementptr i8, ptr %pool, i64 $condition
  %earlier = atomicrmw add ptr %started.at, i64 1 monotonic
  %thread = add i64 %earlier, 1
  br label %serve
serve:
  call void @work(ptr %pool, i64 %thread)
  %more = call i1 @spin(ptr %left.at, i1 false)
  br i1 %more, label %serve, label %tired
tired:
  ; Either the launch sees this sleeper, or the sleeper sees the launch's tasks.
  call i32 @pthread_mutex_lock(ptr %mutex)
  atomicrmw add ptr %sleepers.at, i64 1 seq_cst
  %left = load atomic i64, ptr %left.at seq_cst, align 8
  %closed = load i64, ptr %closed.at
  %news = or i64 %left, %closed
  %idle = icmp eq i64 %news, 0
  br i1 %idle, label %sleep, label %awake
sleep:
  call i32 @pthread_cond_wait(ptr %condition, ptr %mutex)
  br label %awake
awake:
  atomicrmw sub ptr %sleepers.at, i64 1 seq_cst
  call i32 @pthread_mutex_unlock(ptr %mutex)
  %open = icmp eq i64 %closed, 0
  br i1 %open, label %serve, label %exit
exit:
  ret ptr null
}

; What each thread of an OpenMP team runs, in a pool that has no workers of its own.
define internal void @member(ptr %pool) nounwind {
entry:
  %rank.at = getelementptr i8, ptr %pool, i64 $omp_rank
  %rank = load ptr, ptr %rank.at
  %number = call i32 %rank()
  %thread = zext i32 %number to i64
  %is.caller = icmp eq i64 %thread, 0
  br i1 %is.caller, label %join, label %help
join:
  call void @join(ptr %pool)
  ret void
help:
  call void @work(ptr %pool, i64 %thread)
  ret void
}

; Signals the workers that are running tasks. None can end meanwhile, as that takes the mutex.
define internal void @signal_workers(ptr %pool) nounwind {
entry:
  %threads.at = getelementptr i8, ptr %pool, i64 $threads
  %mutex = getelementptr i8, ptr %pool, i64 $mutex
  %threads = load i64, ptr %threads.at
  call i32 @pthread_mutex_lock(ptr %mutex)
  br label %look
look:
  %thread = phi i64 [ 0, %entry ], [ %following, %next ]
  %seat = call ptr @seat(ptr %pool, i64 %thread)
  %worker = load atomic i64, ptr %seat monotonic, align 8
  %is.taken = icmp ne i64 %worker, 0
  br i1 %is.taken, label %signal, label %next
signal:
  call i32 @pthread_kill(i64 %worker, i32 $signal)
  br label %next
next:
  %following = add i64 %thread, 1
  %more = icmp ult i64 %following, %threads
  br i1 %more, label %look, label %exit
exit:
  call i32 @pthread_mutex_unlock(ptr %mutex)
  ret void
}

; The caller works on the published job, and then waits for the rest of it.
define internal void @join(ptr %pool) nounwind {
entry:
  %pending.at = getelementptr i8, ptr %pool, i64 $pending
  %job.at = getelementptr i8, ptr %pool, i64 $job
  %call.at = getelementptr %Job, ptr %job.at, i32 0, i32 5
  %call = load ptr, ptr %call.at
  call void @work(ptr %pool, i64 0)
  %finished = call i1 @spin(ptr %pending.at, i1 true)
  br i1 %finished, label %exit, label %wait
wait:
  call void @poll(ptr %call)
  %stopped = call i1 @is_stopped(ptr %call)
  br i1 %stopped, label %signal, label %nap
signal:
  call void @signal_workers(ptr %pool)
  br label %nap
nap:
  ; A worker may have lost its core in the middle of a task. Sleeping offers it this one.
  call i32 @usleep(i32 20)
  %pending = load atomic i64, ptr %pending.at acquire, align 8
  %done = icmp eq i64 %pending, 0
  br i1 %done, label %exit, label %wait
exit:
  ret void
}

; Runs a job to its end, with the workers' help unless another launch has them.
define internal void @run(ptr %pool, ptr %given) nounwind {
entry:
  %busy.at = getelementptr i8, ptr %pool, i64 $busy
  %left.at = getelementptr i8, ptr %pool, i64 $left
  %pending.at = getelementptr i8, ptr %pool, i64 $pending
  %sleepers.at = getelementptr i8, ptr %pool, i64 $sleepers
  %job.at = getelementptr i8, ptr %pool, i64 $job
  %mutex = getelementptr i8, ptr %pool, i64 $mutex
  %condition = getelementptr i8, ptr %pool, i64 $condition
  %grid.at = getelementptr %Job, ptr %given, i32 0, i32 2
  %grid = load i64, ptr %grid.at
  %several = icmp sgt i64 %grid, 1
  br i1 %several, label %ask, label %alone
ask:
  %busy = atomicrmw xchg ptr %busy.at, i64 1 acquire
  %free = icmp eq i64 %busy, 0
  br i1 %free, label %publish, label %alone
alone:
  call void @run_tasks(ptr %given, i64 0, i64 %grid, i64 0)
  ret void
publish:
  %job = load %Job, ptr %given
  store %Job %job, ptr %job.at
  %front.at = getelementptr i64, ptr %left.at, i64 1
  %back.at = getelementptr i64, ptr %left.at, i64 2
  store atomic i64 0, ptr %front.at monotonic, align 8
  store atomic i64 0, ptr %back.at monotonic, align 8
  store atomic i64 %grid, ptr %pending.at monotonic, align 8
  store atomic i64 %grid, ptr %left.at seq_cst, align 8
  %parallel.at = getelementptr i8, ptr %pool, i64 $omp_parallel
  %parallel = load ptr, ptr %parallel.at
  %borrows = icmp ne ptr %parallel, null
  br i1 %borrows, label %team, label %own
team:
  %threads.at = getelementptr i8, ptr %pool, i64 $threads
  %threads = load i64, ptr %threads.at
  %size = trunc i64 %threads to i32
  call void %parallel(ptr @member, ptr %pool, i32 %size, i32 0)
  br label %exit
own:
  %sleepers = load atomic i64, ptr %sleepers.at seq_cst, align 8
  %asleep = icmp ne i64 %sleepers, 0
  br i1 %asleep, label %wake, label %join
wake:
  ; Passing through the mutex waits out a worker that has decided to sleep but does not yet.
  call i32 @pthread_mutex_lock(ptr %mutex)
  call i32 @pthread_mutex_unlock(ptr %mutex)
  call i32 @pthread_cond_broadcast(ptr %condition)
  br label %join
join:
  call void @join(ptr %pool)
  br label %exit
exit:
  store atomic i64 0, ptr %busy.at release, align 8
  ret void
}
