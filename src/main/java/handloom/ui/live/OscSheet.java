package handloom.ui.live;

import handloom.ui.common.Fxml;
import handloom.ui.common.WindowContext;
import java.util.function.Consumer;
import javafx.fxml.FXML;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/** Asks where to send OSC. The address is remembered, but sending never starts by itself. */
final class OscSheet extends VBox {
    private static final String KEY = "live.osc";

    @FXML
    private TextField address;

    @FXML
    private Button cancel;

    @FXML
    private Button send;

    OscSheet(WindowContext context, Consumer<String> then) {
        Fxml.load(this, "live-osc");
        address.setText(context.settings().text(KEY, ""));
        cancel.setOnAction(_ -> context.sheets().close());
        send.disableProperty().bind(address.textProperty().isEmpty());
        send.setOnAction(_ -> {
            context.settings().put(KEY, address.getText());
            context.sheets().close();
            then.accept(address.getText());
        });
    }
}
