package handloom.ui.scene;

import handloom.geometry.Camera;
import handloom.geometry.Rotation;
import handloom.geometry.Vec3;
import handloom.hand.Surface;
import handloom.ui.common.FirstPaint;
import handloom.ui.common.LatestJob;
import handloom.ui.common.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import javafx.geometry.Point3D;
import javafx.scene.AmbientLight;
import javafx.scene.DirectionalLight;
import javafx.scene.Group;
import javafx.scene.Node;
import javafx.scene.PerspectiveCamera;
import javafx.scene.SceneAntialiasing;
import javafx.scene.SubScene;
import javafx.scene.paint.Color;
import javafx.scene.paint.PhongMaterial;
import javafx.scene.shape.MeshView;
import javafx.scene.shape.TriangleMesh;
import javafx.scene.shape.VertexFormat;
import javafx.scene.transform.Affine;

/** Draws with JavaFX 3D, whose camera has the same axes as ours. The world moves, so the lights stay with the eye. */
final class GpuSkinRenderer implements SkinRenderer {
    private final Group world = new Group();
    private final Affine eyeFromWorld = new Affine();
    private final PerspectiveCamera camera = new PerspectiveCamera(true);
    private final SubScene scene;
    private final LatestJob job;
    private final List<int[]> triangles = new ArrayList<>();

    GpuSkinRenderer(Workers workers) {
        job = new LatestJob(workers);
        world.getTransforms().add(eyeFromWorld);
        DirectionalLight key = new DirectionalLight(Color.gray(0.55));
        key.setDirection(new Point3D(0.45, 0.6, 0.66));
        Group root = new Group(world, key, new DirectionalLight(Color.gray(0.25)), new AmbientLight(Color.gray(0.27)));
        camera.setNearClip(10);
        camera.setFarClip(50_000);
        scene = new SubScene(root, 1, 1, true, SceneAntialiasing.BALANCED);
        scene.setCamera(camera);
    }

    @Override
    public Node layer() {
        return scene;
    }

    @Override
    public void show(List<Figures.Skin> skins, Camera eye) {
        scene.setWidth(eye.intrinsics().width());
        scene.setHeight(eye.intrinsics().height());
        camera.setFieldOfView(Math.toDegrees(
                2 * Math.atan(eye.intrinsics().height() / (2 * eye.intrinsics().fy()))));
        Rotation turn = eye.cameraFromWorld().rotation();
        Vec3 x = turn.apply(Vec3.X);
        Vec3 y = turn.apply(Vec3.Y);
        Vec3 z = turn.apply(Vec3.Z);
        Vec3 t = eye.cameraFromWorld().translation();
        eyeFromWorld.setToTransform(x.x(), y.x(), z.x(), t.x(), x.y(), y.y(), z.y(), t.y(), x.z(), y.z(), z.z(), t.z());
        job.submit(
                () -> skins.stream()
                        .map(skin -> FirstPaint.mesh().pose(skin.hand()))
                        .toList(),
                surfaces -> {
                    for (int i = 0; i < surfaces.size(); i++) {
                        update(i, surfaces.get(i), skins.get(i).colour());
                    }
                    for (int i = 0; i < world.getChildren().size(); i++) {
                        world.getChildren().get(i).setVisible(i < surfaces.size());
                    }
                });
    }

    private void update(int index, Surface surface, Color colour) {
        if (index == triangles.size()) {
            TriangleMesh blank = new TriangleMesh(VertexFormat.POINT_NORMAL_TEXCOORD);
            blank.getTexCoords().setAll(0, 0);
            MeshView view = new MeshView(blank);
            PhongMaterial material = new PhongMaterial();
            material.setSpecularColor(Color.gray(0.15));
            view.setMaterial(material);
            world.getChildren().add(view);
            triangles.add(new int[0]);
        }
        MeshView view = (MeshView) world.getChildren().get(index);
        ((PhongMaterial) view.getMaterial()).setDiffuseColor(colour);
        TriangleMesh mesh = (TriangleMesh) view.getMesh();
        mesh.getPoints().setAll(surface.positions());
        mesh.getNormals().setAll(surface.normals());
        int[] corners = surface.triangles();
        if (!Arrays.equals(triangles.set(index, corners), corners)) {
            // Each corner names a point, a normal and a texture coordinate.
            int[] faces = new int[3 * corners.length];
            Arrays.setAll(faces, i -> i % 3 == 2 ? 0 : corners[i / 3]);
            mesh.getFaces().setAll(faces);
        }
    }
}
