package paper

// A load is what a job takes on two cores of the reference machine, loading,
// tuning and scoring included. It orders and splits the work, and steers no result.
type load struct{ seconds, megabytes float64 }

func (l load) bytes() uint64 { return uint64(1e6 * l.megabytes) }

// uciLoads has a load for each of UCISets.
var uciLoads = map[string][len(UCISets)]load{
	"rm":       {{2, 40}, {6, 80}, {6, 120}, {3, 60}},
	"terrp":    {{4, 90}, {8, 210}, {5, 140}, {5, 120}},
	"terrm":    {{2, 40}, {12, 110}, {18, 440}, {7, 70}},
	"svm-poly": {{33, 360}, {32, 310}, {2, 120}, {3, 70}},
	"svm-rbf":  {{74, 430}, {42, 490}, {9, 140}, {9, 120}},
	"ffnet":    {{350, 200}, {125, 340}, {200, 1500}, {75, 240}},
	"a-2L":     {{11, 90}, {12, 130}, {5, 120}, {8, 110}},
	"a-3L":     {{28, 740}, {40, 790}, {15, 720}, {26, 730}},
	"b-2L":     {{5, 230}, {28, 520}, {48, 750}, {22, 440}},
	"b-3L":     {{16, 430}, {34, 670}, {100, 2800}, {22, 540}},
	"tuned":    {{20, 800}, {37, 1050}, {9, 500}, {18, 720}},
}

var imageLoads = map[string]load{
	"mnist/linear": {1.7, 560}, "cifar10/linear": {0.5, 140},
	"mnist/a-1000": {2.5, 600}, "cifar10/a-1000": {1.2, 190},
	"mnist/b-1000": {1.8, 600}, "cifar10/b-1000": {1, 190},
	"mnist/a-5000": {15, 960}, "cifar10/a-5000": {11, 540},
	"mnist/b-5000": {13, 980}, "cifar10/b-5000": {8, 530},
	"mnist/a-10000": {42, 1600}, "cifar10/a-10000": {52, 1500},
	"mnist/b-10000": {39, 1600}, "cifar10/b-10000": {27, 1100},
	"mnist/a-27000": {300, 5200}, "cifar10/a-25000": {270, 4500},
	"mnist/b-27000": {260, 5300}, "cifar10/b-25000": {226, 4400},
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
