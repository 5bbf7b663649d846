package main

import (
	"fmt"
	"slices"

	"github.com/annet/annet/internal/kernel"
)

// A row sets one job of ours against one peer, if it has any.
type row struct {
	path       string // rows that differ only in the last element share their inputs
	ours, peer job
	against    string  // the peer's name
	target     float64 // the least ratio of the peer's time to ours; 0 for none
	memory     uint64  // the most that we may use; 0 for no target
	perFold    bool    // compare the time of one of our folds
	byRate     bool    // compare flops a second, not times
}

type table struct {
	title, note string
	rows        []row
}

const (
	gigabyte      = 1e9
	folds, trials = 10, 10
)

var (
	imageSets = []string{"mnist", "cifar10"}
	uciSets   = []string{"optdigits", "pendigits", "nursery", "letter"}

	solverNames = map[string]string{
		"pinv": "pinv", "lstsq": "lstsq", "dgels": "dgels",
		"normal": "normal equations", "eigh": "dense eigensolver",
	}
)

func catalogue(threads int) []table {
	base := job{Side: annetSide, Work: fitWork, Threads: threads}
	return []table{
		{"Matrix products", "Square matrices. The answers compared are the product's row sums. " +
			"For AVX2, OpenBLAS is run with `OPENBLAS_CORETYPE=Haswell OPENBLAS_L2_SIZE=512`.", productRows(base)},
		{"From one thread to two", "The peer is our own code on one thread.", threadRows(base.on(2))},
		{"Tall fits", "A fit is weights, features and solve. For ANnet(a) the peer is timed on drawing its own R " +
			"and forming XᵀR, and then goes on with our weights. Neither dgels nor the normal equations apply the cut-off.",
			tallRows(base)},
		{"ANnet(a) as inferred", "Its spectra decay smoothly through the cut-off, which is the solver's hardest case. " +
			"The peer too makes the first layer from its two thin factors.", inferredRows(base)},
		{"The largest fits", "The ratio is that of our rate, on the flops of the route taken, to our own DGEMM's.", largeRows(base)},
		{"Full ANnet(b)", "One fit holds out every tenth row. The 10 × 10 folds are set against that same single dense fit: " +
			"all of them together, or on Optdigits fold for fold.", squareRows(base)},
		{"Support vector machines", "Fit plus predict, with every tenth row held out. LIBSVM has one thread.", svmRows(base)},
		{"The tuned network", "Every tenth row is held out. Our fit includes all tuning. The peer is scikit-learn's KernelRidge with the unit " +
			"that we chose, at one setting: gain 1 and ridge 0.01. The answers differ if we get over two test rows fewer right. " +
			"For prediction, NumPy applies our model file to the held-out rows.", tunedRows(base)},
		{"Small tables in mixed units", "The tuned network on 1000 random rows, each column in a unit from 0.001 to 1000, tested on 4000 others. " +
			"The peer is StandardScaler and an RBF SVC, untuned. The answers differ if we are over a point behind.", mixedRows(base)},
		{"The small and the odd", "The set named million is 1,000,000 rows of 50 normal inputs. Loading includes checking the digests.",
			smallRows(base)},
	}
}

// versus sets a fit against one of SciPy's solvers.
func versus(group string, fit job, solver string, target float64) row {
	return row{
		path: group + "/" + fit.network() + "/" + solver,
		ours: fit, peer: fit.solvedBy(solver), against: solverNames[solver], target: target,
	}
}

func (j job) fit(set string, k kind, width int) job {
	j.Set, j.Kind, j.Width = set, k, width
	return j
}

func (j job) product(w work, level string, size int) job {
	j.Work, j.Level, j.Size = w, level, size
	return j
}

func productRows(base job) (rows []row) {
	levels := kernel.Levels()
	for i, level := range levels[:max(1, len(levels)-1)] { // the last is plain Go
		for _, w := range []work{gemmWork, syrkWork} {
			for _, size := range []int{500, 2000, 4000} {
				j, dir := base.product(w, level, size), fmt.Sprintf("kernel/%s/%s-%d/", level, w, size)
				rows = append(rows, row{path: dir + "openblas", ours: j, peer: j.by(pythonSide), against: "OpenBLAS", target: 0.95})
				if i == 0 && size == 500 {
					rows = append(rows, row{path: dir + "gonum", ours: j, peer: j.by(gonumSide), against: "gonum"})
				}
			}
		}
	}
	return rows
}

func threadRows(base job) (rows []row) {
	add := func(name string, j job) {
		rows = append(rows, row{path: "kernel/threads/" + name + "/one", ours: j, peer: j.on(1), against: "one thread"})
	}
	add("dgemm-2000", base.product(gemmWork, "", 2000))
	for _, j := range []job{
		base.fit("mnist", kindB, 1000), base.fit("cifar10", kindA, 1000),
		base.fit("optdigits", kindB, 0), base.fit("nursery", kindB, 0),
	} {
		add(j.network(), j)
	}
	return rows
}

func tallRows(base job) []row {
	j := base.fit("optdigits", kindB, 500)
	rows := []row{
		{path: "tall/" + j.network() + "/gonum", ours: j, peer: j.by(gonumSide), against: "gonum's SVD"},
		versus("tall", j, "lstsq", 0),
	}
	for _, width := range []int{1000, 5000, 10000} {
		for _, set := range imageSets {
			for _, k := range []kind{kindB, kindA} {
				j := base.fit(set, k, width)
				if width == 5000 && k == kindB {
					rows = append(rows, versus("tall", j, "normal", 1), versus("tall", j, "dgels", 2),
						versus("tall", j, "lstsq", 3), versus("tall", j, "pinv", 8))
					continue
				}
				r := versus("tall", j, "lstsq", 2)
				if width == 10000 {
					r.memory = 2 * gigabyte
				}
				rows = append(rows, r)
			}
		}
	}
	return rows
}

func inferredRows(base job) (rows []row) {
	for _, c := range []struct {
		set              string
		widest           int
		overLstsq, overB float64
	}{{"mnist", 27000, 3, 0.5}, {"cifar10", 25000, 6, 1}} {
		rows = append(rows, versus("inferred", base.fit(c.set, kindInferred, 5000), "lstsq", c.overLstsq))
		for _, width := range []int{10000, c.widest} {
			j := base.fit(c.set, kindInferred, width)
			rows = append(rows, row{
				path: "inferred/" + j.network() + "/b", ours: j, peer: base.fit(c.set, kindB, width), against: "our ANnet(b)",
				target: c.overB, memory: 7 * gigabyte,
			})
		}
	}
	return rows
}

func largeRows(base job) (rows []row) {
	rate := base.product(gemmWork, "", 3000)
	rate.Laps = 10 // a rate that came out low would flatter the fit
	for _, k := range []kind{kindB, kindA} {
		for _, j := range []job{base.fit("mnist", k, 27000), base.fit("cifar10", k, 25000)} {
			rows = append(rows, row{
				path: "large/" + j.network() + "/rate", ours: j, peer: rate, against: "our DGEMM",
				target: 0.75, memory: 7 * gigabyte, byRate: true,
			})
		}
	}
	return rows
}

func squareRows(base job) (rows []row) {
	for _, set := range uciSets {
		for _, layers := range []int{2, 3} {
			j := base.fit(set, kindB, 0)
			j.Layers = layers
			one := versus("square", j, "eigh", 0)
			all := one
			all.path, all.ours.Work = "square/"+j.network()+"/folds", foldsWork
			if set == "optdigits" {
				all.target, all.perFold = 5, true
			} else {
				one.target, one.memory, all.target = 10, 1.5*gigabyte, 1
			}
			rows = append(rows, one, all)
		}
	}
	return rows
}

func svmRows(base job) (rows []row) {
	for _, set := range uciSets {
		base.Work, base.Set = svmWork, set
		rbf, poly, target := base, base, 0.0
		rbf.C, rbf.Gamma, poly.C, poly.Degree = 10, 1, 1, 3
		if set == "letter" {
			rbf.Gamma = 8
		}
		if set == "letter" || set == "optdigits" {
			target = 2
		}
		add := func(name string, j job) {
			for _, threads := range slices.Compact([]int{base.Threads, 1}) {
				rows = append(rows, row{
					path: fmt.Sprintf("svm/%s/%s/threads-%d", set, name, threads),
					ours: j.on(threads), peer: j.by(pythonSide), against: "LIBSVM", target: target,
				})
			}
		}
		add("rbf", rbf)
		add("poly", poly)
	}
	return rows
}

func tunedRows(base job) (rows []row) {
	base.Kind = kindTuned
	for _, base.Set = range uciSets {
		fit, predict, dir := base, base, "tuned/"+base.Set
		fit.Work, predict.Work = tunedWork, predictWork
		rows = append(rows,
			row{path: dir + "/fit/float64", ours: fit, peer: fit.solvedBy("float64"), against: "KernelRidge", target: 2},
			row{path: dir + "/fit/float32", ours: fit, peer: fit.solvedBy("float32"), against: "KernelRidge in float32"},
			row{path: dir + "/predict/numpy", ours: predict, peer: predict.by(pythonSide), against: "NumPy", target: 2})
	}
	return rows
}

func mixedRows(base job) (rows []row) {
	base.Work, base.Kind, base.Mixed = tunedWork, kindTuned, true
	for _, base.Set = range uciSets {
		peer := base.by(pythonSide)
		for _, peer.C = range []float64{1, 10} {
			rows = append(rows, row{path: fmt.Sprintf("mixed/%s/c-%g", base.Set, peer.C), ours: base, peer: peer, against: fmt.Sprint("SVC, C = ", peer.C)})
		}
	}
	return rows
}

func smallRows(base job) []row {
	rows := []row{versus("small", base.fit("sinc", kindB, 0), "eigh", 0)}
	for _, size := range []int{1, 10000} {
		j := base.fit("mnist", kindB, 1000)
		j.Work, j.Size = predictWork, size
		rows = append(rows, row{
			path: fmt.Sprintf("small/%s/predict-%d", j.network(), size),
			ours: j, peer: j.by(pythonSide), against: "NumPy",
		})
	}
	for _, k := range []kind{kindB, kindA} {
		j := base.fit("million", k, 200)
		rows = append(rows, versus("small", j, "normal", 0), versus("small", j, "lstsq", 0))
	}
	for _, set := range slices.Concat(uciSets, imageSets) {
		base.Work, base.Set = loadWork, set
		rows = append(rows, row{path: "small/" + set + "/load", ours: base})
	}
	return rows
}
