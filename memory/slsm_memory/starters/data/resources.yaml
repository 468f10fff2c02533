# Disk, memory and the kernel's limits.

- id: starter-disk-full
  title: No space left on the device
  category: system
  severity: high
  pattern:
    - 'No space left on device|ENOSPC: no space|(code|errno):? ''?ENOSPC'
    - 'not enough space on the disk|database or disk is full|You don''t have enough free space in'
    - 'Disk quota exceeded|\bEDQUOT\b'
  symptoms:
    - 'OSError: [Errno 28] No space left on device'
    - 'Error: ENOSPC: no space left on device, write'
    - 'write /var/lib/docker/tmp/GetImageBlob1: no space left on device'
    - 'java.io.IOException: There is not enough space on the disk'
    - 'sqlite3.OperationalError: database or disk is full'
    - "cp: error writing 'dump.sql': Disk quota exceeded"
  near_misses:
    - "Error: ENOSPC: System limit for number of file watchers reached, watch '/app/src'"
  keywords: [disk full, out of disk space, no space left, storage is full, out of inodes]
  values:
    - '(?P<shm>shared memory segment|/dev/shm)'
  root_causes:
    - Logs, caches or container images filled the file system
    - It has run out of inodes
    - A deleted file is still held open
  fixes:
    - step: It is shared memory that is full. A container has 64 MB of it, unless --shm-size or shm_size gives more
      when: shm
      command: df -h /dev/shm
    - step: See which file system is full, of bytes or of inodes
      when: '!shm'
      command: df -h; df -i
    - step: Find what takes the space
      when: '!shm'
      command: sudo du -xh -d 2 <mount> | sort -h | tail -20
    - step: If it is Docker, remove stopped containers, dangling images and the build cache
      when: '!shm'
      command: docker system prune
      destructive: true

- id: starter-too-many-open-files
  title: Too many open files
  category: system
  severity: high
  pattern:
    - '\bE[MN]FILE\b|Too many open files'
    - 'worker_connections exceed open file resource limit'
  symptoms:
    - "Error: EMFILE: too many open files, open '/app/data.json'"
    - 'OSError: [Errno 24] Too many open files'
    - 'accept tcp [::]:8080: accept4: too many open files'
    - 'java.net.SocketException: Too many open files'
    - 'accept4() failed (24: Too many open files)'
    - 'Error: spawn EMFILE'
  near_misses:
    - 'ERROR 1040 (HY000): Too many connections'
  keywords: [too many open files, out of file descriptors, file handle leak, ulimit nofile too low]
  root_causes:
    - Files or sockets are opened and never closed
    - The limit, often 1024, is too low for the load
  fixes:
    - step: Raise the shell's limit on file descriptors as far as it may go; in a systemd unit, set LimitNOFILE=
      command: ulimit -Sn "$(ulimit -Hn)"
    - step: 'If the count only ever grows, it is a leak: close each file and socket after use'
      command: ls /proc/<pid>/fd | wc -l

- id: starter-inotify-limit
  title: File watcher limit reached
  category: system
  severity: medium
  pattern:
    - 'System limit for number of file watchers reached'
    - 'inotify (watch(es)?|instances?) (limit )?(reached|exhausted)|limit (\(\d+\) )?(of|on) (the number of )?inotify'
    - '\bwatch \S+ ENOSPC|OS file watch limit reached|max_user_watches'
  symptoms:
    - "Error: ENOSPC: System limit for number of file watchers reached, watch '/app/src'"
    - 'OSError: [Errno 28] inotify watch limit reached'
    - 'java.io.IOException: User limit of inotify watches reached'
    - 'Error: watch /app/src ENOSPC'
  near_misses:
    - 'Error: ENOSPC: no space left on device, write'
  keywords: [too many file watchers, inotify limit, hot reload cannot watch files]
  values:
    - '(?P<instances>inotify instance|max_user_instances)'
  root_causes:
    - Editors and development servers watch more files than the kernel allows, often in node_modules
  fixes:
    - step: Exclude large folders from watching, or raise the limit; /etc/sysctl.d makes it last
      when: '!instances'
      command: sudo sysctl fs.inotify.max_user_watches=524288
    - step: Close some of the programs that watch files, or raise the limit; /etc/sysctl.d makes it last
      when: instances
      command: sudo sysctl fs.inotify.max_user_instances=1024

- id: starter-oom-killed
  title: Process killed for lack of memory
  category: system
  severity: high
  pattern:
    - '(\b|_)OOM[ _-]?Kill|Out of memory: Kill|Memory cgroup out of memory'
    - '(exit(ed)?( with)?( code| status)?|non-zero code|exitCode)[:= (]{1,3}137\b'
    - 'Killed signal terminated program|signal: (killed|9, SIGKILL)|SIGKILL! Perhaps out of memory|line \d+: +\d+ Killed'
  symptoms:
    - 'Out of memory: Killed process 4121 (java) total-vm:8123456kB, anon-rss:3901234kB'
    - 'Reason: OOMKilled'
    - worker-1 exited with code 137
    - "app.service: Failed with result 'oom-kill'."
    - 'c++: fatal error: Killed signal terminated program cc1plus'
    - Worker (pid:81) was sent SIGKILL! Perhaps out of memory?
  near_misses:
    - 'java.lang.OutOfMemoryError: Java heap space'
    - exited with code 1
    - Room killed after the last player left
  keywords: [killed by the oom killer, container out of memory, exit code 137, process killed memory limit]
  root_causes:
    - The process passed its container's limit, or the machine ran out
    - Exit code 137 can also be a SIGKILL from a timeout or a person
  fixes:
    - step: Confirm that the kernel killed it
      command: journalctl -k | grep -i -E 'out of memory|oom'
    - step: Use fewer workers or smaller batches, fix the leak, or raise the memory limit

- id: starter-cannot-allocate-memory
  title: Memory allocation failed
  category: system
  severity: high
  general: true
  several: false
  pattern:
    - '\bENOMEM\b|Cannot allocate memory|std::bad_alloc|\b(Array)?MemoryError\b'
    - 'runtime: out of memory|memory allocation of \d+ bytes failed|Unable to allocate [\d.]+ .iB'
    - 'insufficient memory for the Java Runtime'
  symptoms:
    - 'OSError: [Errno 12] Cannot allocate memory'
    - 'Error: spawn ENOMEM'
    - terminate called after throwing an instance of 'std::bad_alloc'
    - 'fatal error: runtime: out of memory'
    - 'numpy.core._exceptions._ArrayMemoryError: Unable to allocate 74.5 GiB for an array with shape (100000, 100000)'
    - There is insufficient memory for the Java Runtime Environment to continue.
  near_misses:
    - 'java.lang.OutOfMemoryError: Metaspace'
  keywords: [cannot allocate memory, out of ram, not enough memory]
  root_causes:
    - The program asked for more than the machine or its limit allows
  fixes:
    - step: See what is free and who uses it
      command: free -h; ps -eo pid,rss,comm --sort=-rss | head
    - step: Work in smaller pieces, or add memory or swap

- id: starter-process-limit
  title: Cannot create another process or thread
  category: system
  severity: high
  pattern:
    - 'fork: (retry: )?Resource temporarily unavailable|spawn \S* ?EAGAIN'
    - 'unable to create (new )?native thread|can''t start new thread|failed to create new OS thread'
    - 'pthread_create.{0,40}(failed|Resource temporarily unavailable)'
  symptoms:
    - 'bash: fork: retry: Resource temporarily unavailable'
    - 'java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits reached'
    - "RuntimeError: can't start new thread"
    - 'runtime/cgo: pthread_create failed: Resource temporarily unavailable'
  near_misses:
    - 'BlockingIOError: [Errno 11] Resource temporarily unavailable'
  keywords: [too many threads, cannot fork, process limit reached]
  root_causes:
    - Threads or child processes leak
    - ulimit -u, TasksMax or the container's pids limit is too low
  fixes:
    - step: See who has the threads, and the limit
      command: ps -eo nlwp,pid,comm --sort=-nlwp | head; ulimit -u
    - step: Use a bounded pool, or raise the limit

- id: starter-read-only-file-system
  title: Read-only file system
  category: system
  severity: high
  pattern:
    - '\bEROFS\b|Read-only file ?system'
  symptoms:
    - "OSError: [Errno 30] Read-only file system: '/var/task/out.csv'"
    - "Error: EROFS: read-only file system, mkdir '/app/.cache'"
    - "touch: cannot touch '/data/x': Read-only file system"
  near_misses:
    - attempt to write a readonly database
  keywords: [read only file system, cannot write to mounted volume, disk remounted read only]
  root_causes:
    - The container, function or unit is read-only by design
    - The kernel remounted the disk after I/O errors
  fixes:
    - step: See how the path is mounted
      command: findmnt -T <path>
    - step: Write to /tmp or a writable volume; if it should be writable, look for disk errors first
      command: journalctl -k -p err

- id: starter-gpu-out-of-memory
  title: GPU out of memory
  category: system
  severity: high
  pattern:
    - 'CUDA (error: )?out of memory|CUDA_ERROR_OUT_OF_MEMORY|cudaErrorMemoryAllocation|CUBLAS_STATUS_ALLOC_FAILED'
    - 'OOM when allocating tensor|(MPS backend|HIP) out of memory|RESOURCE_EXHAUSTED: Out of memory'
  symptoms:
    - 'torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 2.00 GiB'
    - 'RuntimeError: CUDA error: out of memory'
    - 'ResourceExhaustedError: OOM when allocating tensor with shape[64,512,512,3]'
  near_misses:
    - 'fatal error: runtime: out of memory'
  keywords: [cuda out of memory, not enough vram, gpu memory full]
  root_causes:
    - The batch or model does not fit
    - Another process holds GPU memory
  fixes:
    - step: See what uses the GPU
      command: nvidia-smi
    - step: Lower the batch size, use mixed precision, and turn off gradients for inference

- id: starter-segmentation-fault
  title: Segmentation fault
  category: system
  severity: high
  general: true
  plain_bug: true
  pattern:
    - 'Segmentation fault|\bSIGSEGV\b|segfault at|status=11/SEGV'
    - 'exit(ed)?( with)? (code|status):? 139\b'
  symptoms:
    - Segmentation fault (core dumped)
    - 'app[812]: segfault at 0 ip 000055d1 sp 00007ffc error 4 in app'
    - "process didn't exit successfully: `target/debug/app` (signal: 11, SIGSEGV: invalid memory reference)"
    - worker exited with code 139
  near_misses:
    - worker exited with code 137
  keywords: [segfault, program crashes with core dump, invalid memory access]
  root_causes:
    - Native code used a null, freed or out-of-range pointer
    - A native extension was built for another runtime or library version
  fixes:
    - step: Get a backtrace
      command: gdb -ex run -ex bt --args <program_and_arguments>
    - step: Rebuild your own code with -g -fsanitize=address, or reinstall the native extension named in the trace

- id: starter-stack-overflow
  title: Recursion too deep
  category: system
  severity: medium
  plain_bug: true
  pattern:
    - 'maximum recursion depth exceeded|Maximum call stack size exceeded|too much recursion'
    - 'StackOverflow(Error|Exception)|stack level too deep|(fatal|runtime) error: stack overflow|has overflowed its stack|goroutine stack exceeds'
  symptoms:
    - 'RecursionError: maximum recursion depth exceeded while calling a Python object'
    - 'RangeError: Maximum call stack size exceeded'
    - Exception in thread "main" java.lang.StackOverflowError
    - 'SystemStackError: stack level too deep'
    - thread 'main' has overflowed its stack
  near_misses:
    - 'Error: Maximum update depth exceeded.'
  keywords: [infinite recursion, stack overflow, call stack exceeded]
  root_causes:
    - A function calls itself with no base case, perhaps through a property or a cyclic structure
  fixes:
    - step: Find the frames that repeat in the trace, and break the cycle there
    - step: If the depth is legitimate, turn the recursion into a loop
