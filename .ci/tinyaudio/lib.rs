pub struct OutputDevice;

pub struct OutputDeviceParameters {
    pub sample_rate: usize,
    pub channels_count: usize,
    pub channel_sample_count: usize,
}

pub fn run_output_device(
    _parameters: OutputDeviceParameters,
    _fill: impl FnMut(&mut [f32]) + Send + 'static,
) -> Result<OutputDevice, Box<dyn std::error::Error>> {
    Err("this stand-in makes no sound".into())
}
