package sensitivity

import (
	"cmp"
	"context"

	"github.com/annet/annet/data"
)

const spirals = "spiral"

// samples are a subject's data. A set that is cross-validated is all in train.
type samples struct{ train, test *data.Set }

// load returns a subject's data under a reading.
func (st *Study) load(ctx context.Context, subject Subject, r Reading) (in samples, err error) {
	switch {
	case subject.Set() == spirals:
		const perArm = 500
		radius := cmp.Or(r.Radius, DefaultRadius)
		return samples{data.Spirals(perArm, radius, st.Seed), data.Spirals(perArm, radius, st.Seed+1)}, nil
	case r.Subsampling != data.Offset0:
		in.train, in.test, err = st.Data.CIFAR10(ctx, r.Subsampling)
	default:
		in, err = st.prepared(ctx, subject)
	}
	if err == nil && r.Raw {
		in.train = in.train.Unscaled()
		if in.test != nil {
			in.test = in.test.Unscaled()
		}
	}
	return in, err
}

// prepared reads a set only once: that can take longer than a fit.
func (st *Study) prepared(ctx context.Context, subject Subject) (in samples, err error) {
	set := subject.Set()
	if in, ok := st.loaded[set]; ok {
		return in, nil
	}
	if subject.Folds > 0 {
		in.train, err = st.Data.UCI(ctx, set)
	} else {
		in.train, in.test, err = st.Data.Images(ctx, set)
	}
	if err != nil {
		return in, err
	}
	if st.loaded == nil {
		st.loaded = make(map[string]samples)
	}
	st.loaded[set] = in
	return in, nil
}
