import java.io.FileReader;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import javax.swing.AbstractButton;
import javax.swing.JTextField;
import weka.core.Instances;
import weka.core.Utils;
import weka.filters.Filter;
import weka.gui.GenericObjectEditor;
import weka.gui.ResultHistoryPanel;
import weka.gui.explorer.ClassifierPanel;

/**
 * Works the Explorer's Classify tab without a screen, and prints each result buffer. After the data
 * file, an argument is a filter, a classifier, or the name of a control with any "=value".
 */
public class Explorer {
    static ClassifierPanel panel;

    public static void main(String[] arguments) throws Exception {
        panel = new ClassifierPanel();
        Instances data = new Instances(new FileReader(arguments[0]));
        for (String step : java.util.Arrays.copyOfRange(arguments, 1, arguments.length)) {
            if (step.startsWith("weka.filters")) {
                Filter filter = (Filter) scheme(step);
                data.setClassIndex(data.numAttributes() - 1);
                filter.setInputFormat(data);
                data = Filter.useFilter(data, filter);
            } else if (step.startsWith("weka.classifiers")) {
                panel.setInstances(data);
                set("ClassifierEditor", step);
                start();
            } else {
                String[] parts = step.split("=", 2);
                set(parts[0], parts[parts.length - 1]);
            }
        }
        System.exit(0);
    }

    static void set(String name, String value) throws Exception {
        Object control = control(name);
        if (control instanceof JTextField text) text.setText(value);
        if (control instanceof AbstractButton button) button.setSelected(true);
        if (control instanceof GenericObjectEditor editor) editor.setValue(scheme(value));
    }

    static void start() throws Exception {
        Method start = ClassifierPanel.class.getDeclaredMethod("startClassifier");
        start.setAccessible(true);
        start.invoke(panel);
        if (control("RunThread") instanceof Thread running) running.join();
        ResultHistoryPanel history = (ResultHistoryPanel) control("History");
        int last = history.getList().getModel().getSize() - 1;
        System.out.println(history.getNamedBuffer(history.getNameAtIndex(last)));
    }

    static Object control(String name) throws Exception {
        Field field = ClassifierPanel.class.getDeclaredField("m_" + name);
        field.setAccessible(true);
        return field.get(panel);
    }

    static Object scheme(String command) throws Exception {
        String[] words = Utils.splitOptions(command);
        String name = words[0];
        words[0] = "";
        return Utils.forName(Object.class, name, words);
    }
}
