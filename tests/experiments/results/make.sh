#!/usr/bin/env bash
# Have Weka 3.9.7 write the result files in this folder: make.sh CLASSPATH
set -euo pipefail
cd "$(dirname "$0")"
classpath=$1 data=../../../datasets

run() { # FILE LISTENER OPTIONS...
    java -cp "$classpath" weka.experiment.Experiment -r -L 1 -U 2 \
        -D "weka.experiment.$2ResultListener -O $1" "${@:3}" >/dev/null
}
nominal=(-T $data/iris.arff -T $data/labor.arff -P weka.experiment.CrossValidationResultProducer
    -- -X 3 -W weka.experiment.ClassifierSplitEvaluator -- -no-size -W)
numeric=(-T $data/cpu.arff -P weka.experiment.RandomSplitResultProducer
    -- -P 66 -W weka.experiment.RegressionSplitEvaluator -- -no-size -W)

run j48.arff Instances "${nominal[@]}" weka.classifiers.trees.J48
run j48.csv CSV "${nominal[@]}" weka.classifiers.trees.J48
run oner.arff Instances "${nominal[@]}" weka.classifiers.rules.OneR
run zeror-cpu.csv CSV "${numeric[@]}" weka.classifiers.rules.ZeroR
