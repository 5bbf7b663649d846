"""The Python side of the benchmark: does one request (see job.go) and prints its result.

Each peer is written for speed: LAPACK gets Fortran order, its best workspace and leave to
overwrite, and what NumPy does on one thread (arctan, random numbers) is shared among all.
"""

import json
import os
import platform
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import scipy
import scipy.linalg
import threadpoolctl
from scipy.linalg import blas, lapack

job = SimpleNamespace(**json.loads(os.environ["ANNET_BENCH_REQUEST"]))
pool = ThreadPoolExecutor(job.Threads)


def shared(name):
    """Reads a matrix in gonum's binary form."""
    path = os.path.join(job.Shared, name)
    shape = np.fromfile(path, "<i8", count=2, offset=8)
    return np.fromfile(path, "<f8", offset=40).reshape(shape)


def timed(work):
    """Returns the best lap of the work, and its last value."""
    best, total, laps = np.inf, 0, 0
    print("started", flush=True)
    while laps < max(1, job.Laps) or total < job.Window:
        start = time.perf_counter()
        value = work()
        seconds = time.perf_counter() - start
        if laps == 0:
            print("stopped", flush=True)
        best, total, laps = min(best, seconds), total + seconds, laps + 1
    return best, value


def with_ones(x):
    z = np.empty((len(x), x.shape[1] + 1))
    z[:, 0], z[:, 1:] = 1, x
    return z


def arctan(h, divisor=None):
    """Overwrites the C-ordered h with arctan(h / divisor), in pieces that stay in cache."""
    def run(part):
        for lo in range(0, len(part), 1 << 16):
            piece = part[lo : lo + (1 << 16)]
            if divisor:
                piece *= 1 / divisor
            np.arctan(piece, out=piece)

    if h.size < 1 << 18:
        run(h.reshape(-1))
    else:
        list(pool.map(run, np.array_split(h.reshape(-1), job.Threads)))
    return h


def spectral_norm(z):
    return np.sqrt(np.linalg.eigvalsh(z.T @ z)[-1])


def cut_off(h, norm):
    return max(h.shape) * np.spacing(norm)


def leading_value(h):
    """The largest singular value, for the cut-off: its vector comes from a few rows."""
    rows = np.ascontiguousarray(h[:: max(1, len(h) // 256)])
    v = rows[0]
    for _ in range(8):
        v = (rows @ v) @ rows
        v /= np.linalg.norm(v)
    return np.linalg.norm(h @ v)


def succeed(routine, info):
    if info:
        raise np.linalg.LinAlgError(f"{routine} broke down at column {info}")


# Each solver returns the output weights and the rank, or 0 if it finds none.


def pinv(h, y):
    tau = cut_off(h, leading_value(h))
    inverse, rank = scipy.linalg.pinv(h, atol=tau, rtol=0, return_rank=True, check_finite=False)
    return inverse @ y, rank


def lstsq(h, y):
    norm = leading_value(h)
    cond = cut_off(h, norm) / norm
    lwork, iwork, _ = lapack.dgelsd_lwork(*h.shape, y.shape[1], cond)
    w, _, rank, info = lapack.dgelsd(h, y, int(lwork), iwork, cond, overwrite_a=True)
    succeed("dgelsd", info)
    return w[: h.shape[1]], rank


def dgels(h, y):
    lwork, _ = lapack.dgels_lwork(*h.shape, y.shape[1])
    _, w, info = lapack.dgels(h, y, lwork=int(lwork), overwrite_a=True)
    succeed("dgels", info)
    return w[: h.shape[1]], 0


def normal(h, y):
    right = h.T @ y
    factor, info = lapack.dpotrf(blas.dsyrk(1, h, trans=1, lower=1), lower=1, clean=0, overwrite_a=True)
    succeed("Cholesky", info)
    return lapack.dpotrs(factor, right, lower=1)[0], 0


def eigh(h, y):
    values, vectors = scipy.linalg.eigh(h, driver="evd", overwrite_a=True, check_finite=False)
    kept = np.abs(values) > cut_off(h, max(-values[0], values[-1]))
    gains = np.divide(1, values, out=np.zeros_like(values), where=kept)
    return vectors @ (gains[:, None] * (vectors.T @ y)), kept.sum()


def random_weights(z):
    """Z'R, with R drawn a block at a time."""
    generators = [np.random.Generator(np.random.SFC64(seed)) for seed in range(job.Threads)]
    w = np.zeros((job.Width, z.shape[1]), order="F")
    space = np.empty((min(len(z), (1 << 25) // job.Width), job.Width))
    for lo in range(0, len(z), len(space)):
        rows = z[lo : lo + len(space)]
        r = space[: len(rows)]
        list(pool.map(lambda g, part: g.standard_normal(out=part), generators, np.array_split(r, job.Threads)))
        w = blas.dgemm(1, r.T, rows.T, beta=1, c=w, trans_b=1, overwrite_c=True)
    return w.T


def condensed_weights(z):
    size = len(z) // job.Width
    sums = z[: size * job.Width].reshape(job.Width, size, -1).sum(axis=1)
    return sums.T / spectral_norm(sums)


def class_sums(z, y):
    return z.T @ y / spectral_norm(z)


def features(x, y, ours):
    """Returns the last hidden layer in Fortran order, and the weights and divisor of each."""
    h = with_ones(x)
    if job.Kind == "inferred":
        sums = class_sums(h, y)
        return arctan(ours.T @ (h @ sums).T).T, [(sums @ ours, None)]
    if job.Kind == "a":
        random_weights(h)  # paid for, but only our draw gives answers that can be compared
        return arctan(ours.T @ h.T).T, [(ours, None)]
    if job.Width:
        w = condensed_weights(h)
        return arctan(w.T @ h.T).T, [(w, None)]
    divisor, layers = spectral_norm(h), []
    for _ in range(max(job.Layers, 2) - 1):
        layers.append((h.T, divisor))
        h = arctan(h @ h.T, divisor)  # NumPy sees the symmetry, and calls SYRK
    return h.T, layers


def forward(x, layers, output):
    h = with_ones(x)
    for w, divisor in layers:
        h = arctan(h @ w, divisor)
    return h @ output


def answer(outputs):
    labels = outputs.argmax(axis=1).tolist() if outputs.shape[1] > 1 else []
    return {"Outputs": outputs.ravel().tolist(), "Labels": labels}


def fit():
    x, y, ours = shared("x"), shared("y"), shared("hidden") if job.Kind in ("a", "inferred") else None
    if job.Kind == "inferred":  # our draw of B, recovered before the clock starts
        ours = np.linalg.lstsq(class_sums(with_ones(x), y), ours)[0]
    solve = {f.__name__: f for f in (pinv, lstsq, dgels, normal, eigh)}[job.Solver]

    def work():
        h, layers = features(x, y, ours)
        try:
            return layers, *solve(h, y)
        except np.linalg.LinAlgError as error:
            return str(error)

    seconds, model = timed(work)
    if isinstance(model, str):
        return {"Seconds": seconds, "Breakdown": model}
    layers, output, rank = model
    return {"Seconds": seconds, "Rank": int(rank), **answer(forward(shared("test"), layers, output))}


def tuned_model():
    f = dict(np.load(os.path.join(job.Shared, "model.npz")))
    return f, json.loads(f["header"].item())["tuned"]


def warp(x, knots, levels):
    return np.column_stack([np.interp(*column) for column in zip(x.T, knots, levels)])


def predict_tuned():
    """Each thread takes blocks that stay in cache, in float32. Only the L1 norm has no matrix product."""
    from scipy.spatial.distance import cdist
    from scipy.special import softmax

    (f, header), x = tuned_model(), shared("test")
    places, gain = f["places"], np.float32(header["gain"])
    right = np.c_[-2 * places, np.ones(len(places), "f"), (places * places).sum(axis=1)].T.copy()

    def sums(z):
        if header["unit"] == "L1 Laplace":
            d = cdist(z, places, "cityblock").astype("f")
        else:
            d = np.c_[z, (z * z).sum(axis=1), np.ones(len(z), "f")] @ right
            if header["unit"] == "L2 Laplace":
                np.sqrt(np.abs(d, out=d), out=d)
        d *= -gain
        spikes = header["recall"] * (np.exp(1e4 * d) @ f["output"].T) if header["recall"] else 0
        return np.exp(d, out=d) @ f["output"].T + spikes

    def work():
        z = warp(x, f["knots"], f["levels"])
        z = (z @ f["mix"] if header["mixed"] else z).astype("f")
        odds = np.vstack(list(pool.map(sums, np.array_split(z, -(-len(z) // 64))))) * f["scale"] + f["bias"]
        if header["trend"]:
            odds += warp(x, f["trend_knots"], f["trend_levels"]) @ f["slopes"]
        return softmax(odds, axis=1)

    with threadpoolctl.threadpool_limits(1):
        seconds, outputs = timed(work)
    return {"Seconds": seconds, "Remark": header["unit"], **answer(outputs)}


def predict():
    if job.Kind == "tuned":
        return predict_tuned()
    x, layers, output = shared("test")[: job.Size], [(shared("hidden"), None)], shared("output")
    seconds, outputs = timed(lambda: forward(x, layers, output))
    return {"Seconds": seconds, **answer(outputs)}


def product():
    a, b, c = shared("a"), shared("b"), np.full((job.Size, job.Size), 0.0)
    if job.Work == "dgemm":
        flops, (seconds, _) = 2 * job.Size**3, timed(lambda: np.matmul(a, b, out=c))
    else:
        flops, (seconds, _) = job.Size**3, timed(lambda: blas.dsyrk(1, a.T, c=c.T, lower=1, overwrite_c=True))
    kernels = ", ".join(sorted({lib.get("architecture", lib["internal_api"]) for lib in libraries()}))
    return {"Seconds": seconds, "Flops": flops, "Outputs": c.sum(axis=1).tolist(), "Remark": kernels}


def svm():
    from sklearn import config_context
    from sklearn.svm import SVC

    x, labels, test = shared("x"), shared("y").argmax(axis=1), shared("test")
    kernel = dict(kernel="poly", degree=job.Degree, gamma=1, coef0=1) if job.Degree else dict(gamma=job.Gamma)
    model = SVC(C=job.C, cache_size=1000, **kernel)
    # scikit-learn settles ties by the labels' order, and LIBSVM by their first rows: name each by its first row.
    names, labels = labels, np.unique(labels, return_index=True)[1][labels]
    with config_context(assume_finite=True):
        seconds, predicted = timed(lambda: model.fit(x, labels).predict(test))
    return {"Seconds": seconds, "Labels": names[predicted].tolist(), "Vectors": len(model.support_)}


def kernel_ridge():
    from sklearn.kernel_ridge import KernelRidge
    from sklearn.metrics import pairwise_distances

    x, y, test = (shared(name).astype(job.Solver) for name in ("x", "y", "test"))
    unit = tuned_model()[1]["unit"]
    metric, kernel = {"L1 Laplace": ("l1", "laplacian"), "L2 Laplace": ("l2", "precomputed"), "Gaussian": ("sqeuclidean", "rbf")}[unit]
    gamma = 1 / float(pairwise_distances(x[:: len(x) // 300], metric=metric).mean())

    def inputs(rows):
        if kernel != "precomputed":
            return rows
        d = pairwise_distances(rows, x)  # scikit-learn has no name for this kernel
        d *= -gamma
        return np.exp(d, out=d)

    model = KernelRidge(alpha=0.01, kernel=kernel, gamma=gamma)
    seconds, _ = timed(lambda: model.fit(inputs(x), y))
    return {"Seconds": seconds, "Remark": unit, "Labels": model.predict(inputs(test)).argmax(axis=1).tolist()}


def tuned():
    from sklearn import config_context
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler
    from sklearn.svm import SVC

    with config_context(assume_finite=True):
        if not job.Mixed:
            return kernel_ridge()
        x, labels = shared("x"), shared("y").argmax(axis=1)
        model = make_pipeline(StandardScaler(), SVC(C=job.C))
        seconds, _ = timed(lambda: model.fit(x, labels))
    return {"Seconds": seconds, "Labels": model.predict(shared("test")).tolist()}


def libraries():
    return [lib for lib in threadpoolctl.threadpool_info() if lib["user_api"] == "blas"]


def about():
    import sklearn

    parts = [f"Python {platform.python_version()}", f"NumPy {np.__version__}", f"SciPy {scipy.__version__}"]
    parts.append(f"scikit-learn {sklearn.__version__}")
    for lib in libraries():
        name = lib["internal_api"].replace("openblas", "OpenBLAS")
        parts.append(f"{name} {lib['version']} ({lib.get('architecture')} kernel, threads: {lib['num_threads']})")
    return {"Remark": ", ".join(parts)}


works = {"dgemm": product, "dsyrk": product} | {f.__name__: f for f in (fit, predict, svm, tuned, about)}
print(json.dumps(works[job.Work]()))
