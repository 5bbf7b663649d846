package paper

// A load is what a job takes on two cores of the reference machine, loading,
// tuning and scoring included. It orders and splits the work, and steers no result.
type load struct{ seconds, megabytes float64 }

func (l load) bytes() uint64 { return uint64(1e6 * l.megabytes) }

// uciLoads has a load for each of UCISets.
var uciLoads = map[string][len(UCISets)]load{
	"rm":       {{2, 60}, {6, 110}, {6, 150}, {3, 70}},
	"terrp":    {{4, 110}, {8, 220}, {5, 140}, {5, 140}},
	"terrm":    {{2, 70}, {12, 120}, {18, 440}, {7, 100}},
	"svm-poly": {{33, 410}, {32, 160}, {2, 70}, {3, 80}},
	"svm-rbf":  {{74, 380}, {42, 170}, {9, 100}, {9, 140}},
	"ffnet":    {{350, 260}, {125, 370}, {200, 1600}, {75, 270}},
	"a-2L":     {{11, 130}, {12, 130}, {5, 120}, {8, 130}},
	"a-3L":     {{28, 250}, {40, 300}, {15, 210}, {26, 240}},
	"b-2L":     {{5, 250}, {28, 530}, {48, 810}, {22, 460}},
	"b-3L":     {{16, 490}, {34, 690}, {100, 2700}, {22, 540}},
	"tuned":    {{20, 840}, {37, 1100}, {9, 520}, {18, 800}},
}

var imageLoads = map[string]load{
	"mnist/linear": {1.7, 590}, "cifar10/linear": {0.5, 150},
	"mnist/a-1000": {2.5, 650}, "cifar10/a-1000": {1.2, 210},
	"mnist/b-1000": {1.8, 640}, "cifar10/b-1000": {1, 200},
	"mnist/a-5000": {15, 1000}, "cifar10/a-5000": {11, 590},
	"mnist/b-5000": {13, 990}, "cifar10/b-5000": {8, 540},
	"mnist/a-10000": {42, 1600}, "cifar10/a-10000": {52, 1500},
	"mnist/b-10000": {39, 1600}, "cifar10/b-10000": {27, 1100},
	"mnist/a-27000": {300, 5300}, "cifar10/a-25000": {270, 4500},
	"mnist/b-27000": {260, 5400}, "cifar10/b-25000": {226, 4400},
	"mnist/tuned": {32, 1900}, "cifar10/tuned": {21, 1400},
}

// small is the memory of a job with next to no data.
const small = 60e6

// onUCI adapts the load of a full cross-validation to this run.
func (r Run) onUCI(l load) load {
	if r.Quick {
		l = load{min(l.seconds/20, 2), min(l.megabytes, 150)}
	}
	// More threads fit more folds at once, up to a cap.
	l.megabytes = min(l.megabytes*max(1, float64(r.Threads)/2), l.megabytes+1500)
	return l
}
