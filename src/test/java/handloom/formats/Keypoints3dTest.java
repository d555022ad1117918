package handloom.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import handloom.BadInputException;
import handloom.geometry.Vec3;
import handloom.hand.Keypoint;
import handloom.hand.Side;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class Keypoints3dTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "frame,hand,keypoint,x,y,z\n-,,,mm,mm,mm\n7,right,index_tip,-62.30,1142.5,0\n",
                "\ufeffFrame;Hand;Keypoint;X;Y;Z\r\n7;Right;Index Tip;-62,30;1.142,5;0\r\n;;;;;\r\n",
                "sep=,\nLeap export, take 3\n\nz,y,x,note,keypoint,hand,frame\n0,\"1,142.5\",−62.3,\"a, b\",INDEX_TIP, right ,7.0",
                "frame\thand\tkeypoint\tx (mm)\ty_mm\tz [mm]\r7\tright\tindex_tip\t-6.23e1\t1 142,5\t+0\r7\tright\twrist\tNaN\tNaN\tNaN\r",
                "\"\",\"frame\",\"hand\",\"keypoint\",\"x\",\"y\",\"z\"\n\"1\",7,\"right\",\"index_tip\",-62.3,1142.5,0\n"
            })
    void aTableReadsTheSameHoweverItWasSaved(String text) throws IOException {
        for (byte[] bytes : List.of(text.getBytes(StandardCharsets.UTF_8), text.getBytes(StandardCharsets.UTF_16))) {
            Keypoints3d table = Keypoints3d.read(Files.write(folder.resolve("truth.csv"), bytes));
            assertThat(table.frames()).containsExactly(7);
            assertThat(table.at(7, Side.RIGHT)).isEqualTo(Map.of(Keypoint.INDEX_TIP, new Vec3(-62.3, 1142.5, 0)));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        1,right,wrist,"1,234",0,0 | decimals or thousands
        1.000,right,wrist,1,0,0   | decimals or thousands
        1,right,wrist,1,5,2,5,3,5 | 9 cells
        1,right,elbow,1,0,0       | elbow
        1,right,wrist,1,,0        | not a number
        0,right,wrist,9,9,9       | second position
        """)
    void aDoubtfulRowIsNamed(String row, String cause) throws IOException {
        Path file = Files.writeString(
                folder.resolve("truth.csv"), "title\nframe,hand,keypoint,x,y,z\n0,right,wrist,1,2,3\n" + row + "\n");
        assertThatThrownBy(() -> Keypoints3d.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("truth.csv", "line 4", cause);
    }
}
