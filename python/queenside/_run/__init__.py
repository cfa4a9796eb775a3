"""Loading, building and running a user's code.

Three kinds of process take part. The caller starts one referee. The referee starts, watches and ends
each `Child`: a compiler, a program, or a worker that calls a function. A source file runs from a scratch
copy, and its children are confined.
"""
