"""`fusec-opt` as a fork of a process that has it imported, as starting is most of a lit test.

`serve` listens on a socket in lit's scratch folder. Run as a script, this file hands it the
arguments, folder, environment and streams of one command, and exits with that command's status.
"""

import marshal
import os
import socket
import sys

_STREAMS = (0, 1, 2)


def ask(address, *arguments):
    with socket.socket(socket.AF_UNIX) as server:
        server.connect(address)
        socket.send_fds(server, [b"."], _STREAMS)
        server.sendall(marshal.dumps((arguments, os.getcwd(), dict(os.environ))))
        server.shutdown(socket.SHUT_WR)
        return int(server.recv(16))


def serve(listener, examples):
    """Compiling `examples` first brings in the modules that are imported on demand."""
    import gc
    import socketserver

    from fusec.cli.opt import main

    def run(connection, *_):
        streams = socket.recv_fds(connection, 1, len(_STREAMS))[1]
        arguments, folder, environment = marshal.loads(connection.makefile("rb").read())
        for given, stream in zip(streams, _STREAMS, strict=True):
            os.dup2(given, stream)
        os.chdir(folder)
        os.environ.clear()
        os.environ.update(environment)
        sys.argv = ["fusec-opt", *arguments]
        try:
            main(prog_name="fusec-opt")
        except SystemExit as ending:
            sys.stdout.flush()
            connection.sendall(b"%d" % ending.code)

    class Server(socketserver.ForkingMixIn, socketserver.UnixStreamServer):
        pass

    for example in examples:
        main.main([example, "-p", "fusec-pipeline", "-o", os.devnull], standalone_mode=False)
    gc.freeze()
    server = Server(None, run, bind_and_activate=False)
    server.socket = socket.socket(fileno=listener)
    server.serve_forever()


def start(folder, examples):
    """Starts the server, and writes the command `fusec-opt` into `folder`."""
    import shlex
    import subprocess

    address = str(folder / "socket")
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind(address)
        listener.listen()
        command = [sys.executable, "-P", __file__, "serve", str(listener.fileno()), *examples]
        server = subprocess.Popen(command, pass_fds=[listener.fileno()])
    client = shlex.join([sys.executable, "-IS", __file__, "ask", address])
    (folder / "fusec-opt").write_text(f'#!/bin/sh\nexec {client} "$@"\n')
    (folder / "fusec-opt").chmod(0o755)
    return server


if __name__ == "__main__":
    role, place, *rest = sys.argv[1:]
    sys.exit(ask(place, *rest) if role == "ask" else serve(int(place), rest))
