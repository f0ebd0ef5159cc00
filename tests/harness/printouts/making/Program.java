import java.io.FileReader;
import java.util.Random;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.bayes.NaiveBayes;
import weka.classifiers.rules.OneR;
import weka.classifiers.rules.ZeroR;
import weka.classifiers.trees.J48;
import weka.core.Instances;

/** Prints results as programs do: through the API, without the command line's headings. */
public class Program {
    public static void main(String[] arguments) throws Exception {
        Instances data = new Instances(new FileReader(arguments[0]));
        data.setClassIndex(data.numAttributes() - 1);

        for (Classifier classifier : new Classifier[] {new J48(), new OneR(), new NaiveBayes()}) {
            classifier.buildClassifier(data);
            System.out.println(classifier);
            Evaluation evaluation = new Evaluation(data);
            evaluation.crossValidateModel(classifier, data, 10, new Random(1));
            System.out.println(evaluation.toSummaryString("\nResults\n======\n", false));
            System.out.println(evaluation.toClassDetailsString());
            System.out.println(evaluation.toMatrixString());
        }

        // A loop over the folds, whose priors are those of all the data.
        Instances shuffled = new Instances(data);
        shuffled.randomize(new Random(1));
        shuffled.stratify(10);
        Evaluation pooled = new Evaluation(shuffled);
        for (int fold = 0; fold < 10; fold++) {
            Classifier zeroR = new ZeroR();
            zeroR.buildClassifier(shuffled.trainCV(10, fold));
            pooled.evaluateModel(zeroR, shuffled.testCV(10, fold));
        }
        System.out.println("ZeroR");
        System.out.println(pooled.toSummaryString());
    }
}
