// Package data supplies the paper's data: the four UCI sets, MNIST and
// CIFAR-10, the three synthetic sets, and stratified folds.
//
// A [Store] reads the published files. The UCI sets are built in, and the others are
// downloaded on first use. Every file is checked against its pinned SHA-256 each time it
// is read, so a result can only come from the official bytes. Inputs come back prepared
// as in the paper, within [0, 1], and without a column of ones.
package data
