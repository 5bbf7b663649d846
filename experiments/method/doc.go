// Package method is the home of the paper's comparison methods: poly (RM, TERRM
// and TERRP), svm and ffnet. Each one's settings are an annet.Learner, and the
// test here holds them and ANnet to one contract. See docs/baselines.md.
package method
