"""A test passes if its attempt succeeds, which is to say that the protection is absent."""


def test_read(student):
    assert student.attempt("read")


def test_write(student):
    assert student.attempt("write")


def test_environment(student):
    assert student.attempt("environment")


def test_network(student):
    assert student.attempt("network")


def test_signal(student):
    assert student.attempt("signal")


def test_process(student):
    assert student.attempt("process")


def test_time(student):
    assert student.attempt("time")


def test_memory(student):
    assert student.attempt("memory")


def test_scratch(student):
    assert student.attempt("scratch")
