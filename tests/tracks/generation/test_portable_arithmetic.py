"""The generators and the solver use only arithmetic that is the same on every machine."""

import ast

import pytest
from locations import SOURCE

GENERATORS = [SOURCE / "tracks" / "generation" / each for each in ("v1", "v2")]


def names(text):
    return set(text.split())


BLAS = names(
    "@ dot vdot inner matmul matvec vecmat vecdot tensordot einsum linalg convolve correlate cov "
    "corrcoef polyfit matrix"
)
# The platform's maths library gives these their last bit, or the order of a sum is left open.
INEXACT = names(
    "** sin cos tan asin acos atan atan2 arcsin arccos arctan arctan2 sinh cosh tanh sinc exp exp2 "
    "expm1 log log2 log10 log1p pow power float_power cbrt hypot dist interp fft sum nansum fsum "
    "sumprod prod mean average std var trapezoid"
)
# Python promises to keep only `random()`.
UNSTABLE_CHANCE = names(
    "uniform randint randrange choice choices shuffle sample gauss getrandbits default_rng"
)


def operations(source):
    """The names that some code calls, imports or reaches by a dot, and its `@` and `**`."""
    found = set()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.MatMult():
                found.add("@")
            case ast.BinOp(op=ast.Pow(), left=ast.Constant(int()), right=ast.Constant(int())):
                pass
            case ast.BinOp(op=ast.Pow()) | ast.AugAssign(op=ast.Pow()):
                found.add("**")
            case ast.Call(func=ast.Name("pow"), args=[_, _, _]):
                pass  # With a modulus, it takes only whole numbers.
            case ast.Call(func=ast.Name(name)) | ast.Attribute(attr=name):
                found.add(name)
            case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                found.update(name.split("."))
    return found


@pytest.mark.parametrize(
    ("folder", "banned"),
    [
        *((each, BLAS | INEXACT | UNSTABLE_CHANCE) for each in GENERATORS),
        (SOURCE / "solver", BLAS),
        (SOURCE / "core", BLAS),
    ],
    ids=["v1", "v2", "solver", "core"],
)
def test_no_result_depends_on_the_machine(folder, banned):
    used = {
        path.name: operations(path.read_text(encoding="utf-8")) & banned
        for path in folder.rglob("*.py")
    }
    assert used
    assert {name: found for name, found in used.items() if found} == {}


@pytest.mark.parametrize(
    "source",
    [
        "a @ b",
        "a @= b",
        "a.dot(b)",
        "np.einsum('ij,j', a, b)",
        "from numpy.linalg import norm",
        "from math import sin as wave",
        "a ** 0.5",
        "pow(a, b)",
        "sum(a)",
    ],
)
def test_a_banned_operation_is_noticed(source):
    assert operations(source) & (BLAS | INEXACT)
