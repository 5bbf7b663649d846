package main

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/gonum/floats"
)

// An outcome is a row with the best result of each side.
type outcome struct {
	row
	us, them result
	err      error
}

// The limits within which two answers are the same.
const (
	leastEqualLabels = 0.995
	productTolerance = 1e-12
	outputTolerance  = 1e-6 // for a regression, which has no labels
	rightTolerance   = 2    // test rows that an SVM or the tuned network gets right
	vectorTolerance  = 0.02 // share of its support vectors
)

func (o outcome) ourSeconds() float64 {
	if o.perFold {
		return o.us.Seconds / (folds * trials)
	}
	return o.us.Seconds
}

// ratio is above 1 where we are the faster.
func (o outcome) ratio() float64 {
	if o.byRate {
		return o.us.rate() / o.them.rate()
	}
	return o.them.Seconds / o.ourSeconds()
}

func (r result) rate() float64 { return r.Flops / r.Seconds }

// verdict holds the row to its targets, if it has any.
func (o outcome) verdict() string {
	var missed []string
	slow := o.ratio() < o.target
	if slow && !o.them.cutShort {
		missed = append(missed, "speed")
	}
	if o.memory > 0 && o.us.Peak > o.memory {
		missed = append(missed, "memory")
	}
	verdict := "met"
	switch {
	case o.target == 0 && o.memory == 0:
		return ""
	case len(missed) > 0:
		verdict = "missed: " + strings.Join(missed, ", ")
	case slow:
		verdict = "not settled"
	case o.memory > 0 && o.us.Peak == 0:
		verdict = "speed met, memory unknown"
	}
	if _, differ := o.answers(); differ {
		verdict += "; answers differ"
	}
	return verdict
}

// answers sets the two answers side by side, ours first, and says if they differ.
func (o outcome) answers() (text string, differ bool) {
	us, them := o.us, o.them
	switch {
	case o.peer == (job{}):
		return "", false
	case o.ours.Work == foldsWork:
		return us.Remark, false
	case o.byRate || o.ours.Kind != o.peer.Kind:
		return fmt.Sprintf("rank %s, %.2f%% right; %s", us.rank(), 100*share(us.Labels, us.Truth), us.Remark), false
	case them.cutShort:
		return "not compared", false
	case them.Breakdown != "":
		return "none from the peer: " + them.Breakdown, false
	case o.ours.Work == tunedWork:
		text = fmt.Sprintf("%.2f / %.2f%% right", 100*share(us.Labels, us.Truth), 100*share(them.Labels, us.Truth))
		allowed := rightTolerance
		if o.ours.Mixed {
			allowed = len(us.Truth) / 100
		}
		if equal(them.Labels, us.Truth)-equal(us.Labels, us.Truth) > allowed {
			return "differ: " + text, true
		}
		return text, false
	case len(us.Outputs) != len(them.Outputs) || len(us.Labels) != len(them.Labels):
		return "differ in shape", true
	}

	var facts []string
	say := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	if them.Rank > 0 {
		say("rank %s / %s", us.rank(), them.rank())
	}
	if len(us.Labels) > 0 {
		say("%.2f%% same labels", 100*share(us.Labels, them.Labels))
	}
	gap := floats.Distance(us.Outputs, them.Outputs, 2) / floats.Norm(them.Outputs, 2)
	if gap == 0 {
		say("same digits")
	} else if len(us.Outputs) > 0 {
		say("outputs %.0e apart", gap)
	}
	switch {
	case o.ours.Work == svmWork:
		ours, theirs := equal(us.Labels, us.Truth), equal(them.Labels, us.Truth)
		say("%d / %d right, %d / %d support vectors", ours, theirs, us.Vectors, them.Vectors)
		differ = max(ours-theirs, theirs-ours) > rightTolerance ||
			math.Abs(float64(us.Vectors-them.Vectors)) > vectorTolerance*float64(them.Vectors)
	case o.ours.isProduct():
		differ = !(gap <= productTolerance)
	case len(us.Labels) > 0:
		differ = share(us.Labels, them.Labels) < leastEqualLabels
	default:
		differ = !(gap <= outputTolerance)
	}
	if text = strings.Join(facts, ", "); differ {
		text = "differ: " + text
	}
	return text, differ
}

func share(a, b []int) float64 { return float64(equal(a, b)) / float64(len(a)) }

func (r result) rank() string {
	if r.RankEstimated {
		return fmt.Sprint("≈", r.Rank)
	}
	return fmt.Sprint(r.Rank)
}
