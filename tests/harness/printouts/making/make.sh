#!/usr/bin/env bash
# Have real Weka write the printouts in the folder above: make.sh CLASSPATH_3.9.7 CLASSPATH_3.6.14
set -euo pipefail
cd "$(dirname "$0")"
data=../../../../datasets
weather=$data/weather.numeric.arff
rules=weka.classifiers.rules meta=weka.classifiers.meta
columns=weka.filters.unsupervised.attribute

weka() { java -XX:TieredStopAtLevel=1 --add-opens java.base/java.lang=ALL-UNNAMED \
    -Djava.awt.headless=true -cp "$classpath" "$@" 2>/dev/null; }

both() { # RELEASE, the flag for accuracy by class, the Explorer's controls for predictions
    {
        weka $rules.OneR -t $weather -x 2 -k -m weather.cost $2
        weka $rules.OneR -t $weather -x 2 -p 1,2 -distribution
        weka $rules.ZeroR -t $weather -x 2 -r
    } >../$1-weather-commands.txt
    {
        weka $rules.OneR -t ../unlabelled.arff -no-cv $2
        weka $rules.ZeroR -t ../unlabelled.arff -split-percentage 50 -p 0
    } >../$1-unlabelled-commands.txt
    weka Explorer.java $weather TrainBut "$rules.OneR -B 3" weka.classifiers.trees.J48 \
        OutputEntropyBut "${@:3}" CVBut CVText=2 $rules.OneR PercentBut $rules.ZeroR \
        >../$1-weather-explorer.txt
    weka Program.java $weather >../$1-weather-program.txt
}

classpath=$2
both 3.6.14 -i OutputPredictionsTextBut OutputAdditionalAttributesText=1,2
weka weka.experiment.Experiment -r -L 1 -U 2 -T $weather \
    -D "weka.experiment.InstancesResultListener -O ../3.6.14-weather-results.arff" \
    -P weka.experiment.CrossValidationResultProducer -- -X 2 \
    -W weka.experiment.ClassifierSplitEvaluator -- -W $rules.ZeroR >/dev/null

classpath=$1
both 3.9.7 "" OutputModelsForTrainingSplitsBut \
    ClassificationOutputEditor=weka.classifiers.evaluation.output.prediction.PlainText
{
    weka $rules.ZeroR -t $weather -c 2 -x 2 -output-models-for-training-splits
    weka $rules.ZeroR -t $weather -c 2 -split-percentage 80 -p 1
} >../3.9.7-temperature-commands.txt
{
    weka $rules.OneR -t $weather -T $weather -v -toggle "Coverage,Region size,MCC"
    weka $rules.ZeroR -t $weather -T $weather \
        -classifications "weka.classifiers.evaluation.output.prediction.CSV -p 1 -decimals 5"
} >../3.9.7-twice-commands.txt
brief=(-t $weather -x 2 -v -do-not-output-per-class-statistics)
{
    weka $meta.Bagging "${brief[@]}" -I 2 -O -print -W $rules.OneR
    weka $meta.AdaBoostM1 "${brief[@]}" -I 2 -W $rules.OneR
    weka $meta.CVParameterSelection "${brief[@]}" -P "B 1 3 3" -X 2 -W $rules.OneR
    weka $meta.CostSensitiveClassifier "${brief[@]}" -cost-matrix "[0 1; 5 0]" -W $rules.ZeroR
    weka $meta.FilteredClassifier "${brief[@]}" -F "$columns.Discretize -B 2" -W $rules.OneR
    weka $meta.AttributeSelectedClassifier "${brief[@]}" -W $rules.OneR
    weka $meta.Bagging "${brief[@]}" -I 2
} >../3.9.7-weather-wrappers.txt
weka Explorer.java $data/iris.arff "$columns.Remove -R 3-4" $columns.Standardize \
    "weka.filters.supervised.instance.Resample -Z 50" $rules.OneR \
    "$meta.Bagging -I 2 -W $rules.OneR" >../3.9.7-iris-filtered.txt
weka weka.experiment.Experiment -r -L 1 -U 1 -T $weather \
    -D "weka.experiment.InstancesResultListener -O ../3.9.7-weather-in-order.arff" \
    -P weka.experiment.RandomSplitResultProducer -- -P 75 -R \
    -W weka.experiment.ClassifierSplitEvaluator -- -W $rules.OneR >/dev/null

# One command runs one learner, so join three files. CSVLoader would take '' for a missing value.
results=$(mktemp --suffix .csv)
for learner in rules.OneR trees.J48 rules.ZeroR; do
    weka weka.experiment.Experiment -r -L 1 -U 2 -T $weather -T $data/iris.arff \
        -D "weka.experiment.CSVResultListener -O $results" \
        -P weka.experiment.CrossValidationResultProducer -- -X 10 \
        -W weka.experiment.ClassifierSplitEvaluator -- -W weka.classifiers.$learner >/dev/null
    cut -d, -f1-13 "$results" | sed "s/,'',/,EMPTY,/"
done | awk 'NR == 1 || !/^Key_/' >"$results.all.csv"
weka weka.core.converters.CSVLoader "$results.all.csv" -N 1-6 -B 200 |
    sed "s/EMPTY/''/" >"$results.arff"
weka weka.experiment.PairedCorrectedTTester -t "$results.arff" -D 1 -R 2 -F 3 -G 4-6 -c 13 -b 1 -V \
    >../3.9.7-tester.txt
rm "$results"*
