<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN">
<context>
    <name>passlens</name>
    <message>
        <source>&amp;File</source>
        <translation>文件(&amp;F)</translation>
    </message>
    <message>
        <source>Open archive or files…</source>
        <translation>打开压缩包或文件…</translation>
    </message>
    <message>
        <source>Open recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Open example</source>
        <translation>打开示例</translation>
    </message>
    <message>
        <source>Reload</source>
        <translation>重新加载</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Copy image</source>
        <translation>复制图像</translation>
    </message>
    <message>
        <source>Save a report of the run…</source>
        <translation>保存运行记录报告…</translation>
    </message>
    <message>
        <source>Preferences</source>
        <translation>首选项</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>&amp;Go</source>
        <translation>转到(&amp;G)</translation>
    </message>
    <message>
        <source>Back</source>
        <translation>后退</translation>
    </message>
    <message>
        <source>Forward</source>
        <translation>前进</translation>
    </message>
    <message>
        <source>Next step</source>
        <translation>下一步骤</translation>
    </message>
    <message>
        <source>Previous step</source>
        <translation>上一步骤</translation>
    </message>
    <message>
        <source>First step</source>
        <translation>第一个步骤</translation>
    </message>
    <message>
        <source>Last step</source>
        <translation>最后一个步骤</translation>
    </message>
    <message>
        <source>Changed only</source>
        <translation>仅有变化的步骤</translation>
    </message>
    <message>
        <source>Next rewrite</source>
        <translation>下一处改写</translation>
    </message>
    <message>
        <source>Previous rewrite</source>
        <translation>上一处改写</translation>
    </message>
    <message>
        <source>Next pattern</source>
        <translation>下一个模式</translation>
    </message>
    <message>
        <source>Previous pattern</source>
        <translation>上一个模式</translation>
    </message>
    <message>
        <source>All changes</source>
        <translation>全部变化</translation>
    </message>
    <message>
        <source>Search</source>
        <translation>搜索</translation>
    </message>
    <message>
        <source>Next hit</source>
        <translation>下一个搜索结果</translation>
    </message>
    <message>
        <source>Previous hit</source>
        <translation>上一个搜索结果</translation>
    </message>
    <message>
        <source>&amp;View</source>
        <translation>视图(&amp;V)</translation>
    </message>
    <message>
        <source>Merged</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>Side by side</source>
        <translation>并排</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Changes</source>
        <translation>变化</translation>
    </message>
    <message>
        <source>Forward pass only</source>
        <translation>仅正向</translation>
    </message>
    <message>
        <source>Backward pass only</source>
        <translation>仅反向</translation>
    </message>
    <message>
        <source>Optimizer only</source>
        <translation>仅优化器</translation>
    </message>
    <message>
        <source>More context</source>
        <translation>扩大上下文</translation>
    </message>
    <message>
        <source>Less context</source>
        <translation>缩小上下文</translation>
    </message>
    <message>
        <source>Lay out with Graphviz dot</source>
        <translation>用 Graphviz dot 布局</translation>
    </message>
    <message>
        <source>Zoom in</source>
        <translation>放大</translation>
    </message>
    <message>
        <source>Zoom out</source>
        <translation>缩小</translation>
    </message>
    <message>
        <source>Actual size</source>
        <translation>实际大小</translation>
    </message>
    <message>
        <source>Fit to window</source>
        <translation>适应窗口</translation>
    </message>
    <message>
        <source>Panels</source>
        <translation>面板</translation>
    </message>
    <message>
        <source>&amp;Pass</source>
        <translation>Pass(&amp;P)</translation>
    </message>
    <message>
        <source>Run pass…</source>
        <translation>运行 Pass…</translation>
    </message>
    <message>
        <source>Lower for Ascend…</source>
        <translation>按昇腾后端编译…</translation>
    </message>
    <message>
        <source>Lower again without this pass</source>
        <translation>去掉此 Pass 重新编译</translation>
    </message>
    <message>
        <source>Compare with the first lowering</source>
        <translation>与首次后端编译比较</translation>
    </message>
    <message>
        <source>Discard all what-if steps</source>
        <translation>丢弃所有假设步骤</translation>
    </message>
    <message>
        <source>Next match</source>
        <translation>下一处匹配</translation>
    </message>
    <message>
        <source>Previous match</source>
        <translation>上一处匹配</translation>
    </message>
    <message>
        <source>&amp;Simulate</source>
        <translation>仿真(&amp;S)</translation>
    </message>
    <message>
        <source>Simulate</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>Run to this node</source>
        <translation>运行到此节点</translation>
    </message>
    <message>
        <source>Step</source>
        <translation>单步执行</translation>
    </message>
    <message>
        <source>Step back</source>
        <translation>单步回退</translation>
    </message>
    <message>
        <source>Break on overflow</source>
        <translation>溢出时中断</translation>
    </message>
    <message>
        <source>Inputs</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Add files…</source>
        <translation>添加文件…</translation>
    </message>
    <message>
        <source>What if</source>
        <translation>假设分析</translation>
    </message>
    <message>
        <source>This node in float32</source>
        <translation>此节点改用 float32</translation>
    </message>
    <message>
        <source>Find the largest loss scale</source>
        <translation>查找最大损失缩放值</translation>
    </message>
    <message>
        <source>Set an input…</source>
        <translation>设置输入…</translation>
    </message>
    <message>
        <source>Reset inputs and what-ifs</source>
        <translation>重置输入和假设</translation>
    </message>
    <message>
        <source>Save the tensor…</source>
        <translation>保存张量…</translation>
    </message>
    <message>
        <source>Tensor dump</source>
        <translation>张量 Dump</translation>
    </message>
    <message>
        <source>Attach a device&apos;s dump…</source>
        <translation>关联设备的 Dump…</translation>
    </message>
    <message>
        <source>Compare the device with the simulator</source>
        <translation>比较设备与仿真器</translation>
    </message>
    <message>
        <source>Simulate on the dump&apos;s inputs</source>
        <translation>用 Dump 中的输入仿真</translation>
    </message>
    <message>
        <source>Compare with another run…</source>
        <translation>与另一运行记录比较…</translation>
    </message>
    <message>
        <source>Compare with an archived run…</source>
        <translation>与压缩包中的运行记录比较…</translation>
    </message>
    <message>
        <source>Search all steps</source>
        <translation>搜索所有步骤</translation>
    </message>
    <message>
        <source>&amp;Node</source>
        <translation>节点(&amp;N)</translation>
    </message>
    <message>
        <source>Why not</source>
        <translation>为何不匹配</translation>
    </message>
    <message>
        <source>Cancel or deselect</source>
        <translation>取消操作或选择</translation>
    </message>
    <message>
        <source>&amp;Help</source>
        <translation>帮助(&amp;H)</translation>
    </message>
    <message>
        <source>Commands and shortcuts…</source>
        <translation>命令和快捷键…</translation>
    </message>
    <message>
        <source>About PassLens</source>
        <translation>关于 PassLens</translation>
    </message>
    <message>
        <source>Tool bar</source>
        <translation>工具栏</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>Run pass</source>
        <translation>运行 Pass</translation>
    </message>
    <message>
        <source>Lower</source>
        <translation>后端编译</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Search nodes</source>
        <translation>搜索节点</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Wrote %1 steps to %2</source>
        <translation>已将 %1 个步骤写入 %2</translation>
    </message>
    <message>
        <source>Bisect</source>
        <translation>二分定位</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行记录</translation>
    </message>
    <message>
        <source>All steps</source>
        <translation>所有步骤</translation>
    </message>
    <message>
        <source>Source</source>
        <translation>源码</translation>
    </message>
    <message>
        <source>Graph Engine</source>
        <translation>Graph Engine</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用关系</translation>
    </message>
    <message>
        <source>Simulating</source>
        <translation>正在仿真</translation>
    </message>
    <message>
        <source>Bisecting</source>
        <translation>正在二分定位</translation>
    </message>
    <message>
        <source>The graphs of a step are listed here, each under its caller.</source>
        <translation>这里列出步骤中的各张图，每张图位于其调用者之下。</translation>
    </message>
    <message>
        <source>%1 calls</source>
        <translation>%1 个调用</translation>
    </message>
    <message>
        <source>Enter or a double click shows the next clone.</source>
        <translation>按 Enter 或双击可显示下一个克隆。</translation>
    </message>
    <message>
        <source>Graph</source>
        <translation>计算图</translation>
    </message>
    <message>
        <source>Commands and shortcuts</source>
        <translation>命令和快捷键</translation>
    </message>
    <message>
        <source>Type part of a command&apos;s name</source>
        <translation>输入命令名称的一部分</translation>
    </message>
    <message>
        <source>Lite turns SAME into PAD without computing the pads, so the padding is lost.</source>
        <translation>Lite 将 SAME 改为 PAD 时未计算填充量，导致填充丢失。</translation>
    </message>
    <message>
        <source>Lite ignores dilation, so its second branch starts at row %1, not %2.</source>
        <translation>Lite 忽略了 dilation，因此其第二个分支从第 %1 行开始，而不是第 %2 行。</translation>
    </message>
    <message>
        <source>Lite plans for %1 rows of the %2, so its second branch starts at row %3, not %4.</source>
        <translation>Lite 只按 %2 行中的 %1 行规划，因此其第二个分支从第 %3 行开始，而不是第 %4 行。</translation>
    </message>
    <message>
        <source>Wrote %1: %2</source>
        <translation>已写入 %1：%2</translation>
    </message>
    <message>
        <source>Reading the tensor dump</source>
        <translation>正在读取张量 Dump</translation>
    </message>
    <message>
        <source>Writing</source>
        <translation>正在写入</translation>
    </message>
    <message>
        <source>Wrote %1 (%2 nodes)</source>
        <translation>已写入 %1（%2 个节点）</translation>
    </message>
    <message>
        <source>Exporting</source>
        <translation>正在导出</translation>
    </message>
    <message>
        <source>Saved %1</source>
        <translation>已保存 %1</translation>
    </message>
    <message>
        <source>Save a report of the run</source>
        <translation>保存运行记录报告</translation>
    </message>
    <message>
        <source>Writing the report</source>
        <translation>正在写入报告</translation>
    </message>
    <message>
        <source>Copying</source>
        <translation>正在复制</translation>
    </message>
    <message>
        <source>Copied an image of %1 × %2 pixels</source>
        <translation>已复制 %1 × %2 像素的图像</translation>
    </message>
    <message>
        <source>A file is truncated, so nodes may be missing.</source>
        <translation>有文件被截断，可能缺少节点。</translation>
    </message>
    <message>
        <source>the operand %1 is not defined</source>
        <translation>输入 %1 未定义</translation>
    </message>
    <message>
        <source>the device is %1, and the generator is not DVM</source>
        <translation>设备为 %1，且生成器不是 DVM</translation>
    </message>
    <message>
        <source>%1 is %2, below 2</source>
        <translation>%1 为 %2，低于 2</translation>
    </message>
    <message>
        <source>%1 is %2</source>
        <translation>%1 为 %2</translation>
    </message>
    <message>
        <source>Histogram</source>
        <translation>直方图</translation>
    </message>
    <message>
        <source>After %1:</source>
        <translation>%1 之后：</translation>
    </message>
    <message>
        <source>Searching…</source>
        <translation>正在搜索…</translation>
    </message>
    <message>
        <source>a port has no dtype</source>
        <translation>某个输入或输出没有数据类型</translation>
    </message>
    <message>
        <source>in the row of %1: %2</source>
        <translation>在 %1 的行中：%2</translation>
    </message>
    <message>
        <source>%1</source>
        <translation>%1</translation>
    </message>
    <message>
        <source>convolution, matmul</source>
        <translation>卷积、矩阵乘</translation>
    </message>
    <message>
        <source>normalization</source>
        <translation>归一化</translation>
    </message>
    <message>
        <source>activation</source>
        <translation>激活</translation>
    </message>
    <message>
        <source>pooling</source>
        <translation>池化</translation>
    </message>
    <message>
        <source>conversion</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>optimizer</source>
        <translation>优化器</translation>
    </message>
    <message>
        <source>fused</source>
        <translation>融合算子</translation>
    </message>
    <message>
        <source>control</source>
        <translation>控制</translation>
    </message>
    <message>
        <source>other</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>fusion group</source>
        <translation>融合组</translation>
    </message>
    <message>
        <source>frame: %1</source>
        <translation>外框：%1</translation>
    </message>
    <message>
        <source>dotted: %1</source>
        <translation>点线：%1</translation>
    </message>
    <message>
        <source>Lower for Ascend</source>
        <translation>按昇腾后端编译</translation>
    </message>
    <message>
        <source>Passes</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Steps</source>
        <translation>步骤</translation>
    </message>
    <message>
        <source>Inspector</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>Patterns</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>Matches</source>
        <translation>匹配</translation>
    </message>
    <message>
        <source>Groups</source>
        <translation>融合组</translation>
    </message>
    <message>
        <source>Problems</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Conversions</source>
        <translation>转换</translation>
    </message>
    <message>
        <source>Problems: %1</source>
        <translation>问题：%1</translation>
    </message>
    <message>
        <source>Files that are not steps: %1</source>
        <translation>不属于步骤的文件：%1</translation>
    </message>
    <message>
        <source>PassLens %1, a debugger for MindSpore&apos;s graph compiler.</source>
        <translation>PassLens %1，MindSpore 图编译器的调试器。</translation>
    </message>
    <message>
        <source>Nodes found: %1</source>
        <translation>找到的节点：%1</translation>
    </message>
    <message>
        <source>Simulation</source>
        <translation>仿真</translation>
    </message>
    <message>
        <source>Tensor</source>
        <translation>张量</translation>
    </message>
    <message>
        <source>All matches: %1</source>
        <translation>全部匹配：%1</translation>
    </message>
    <message>
        <source>Minimap</source>
        <translation>缩略图</translation>
    </message>
    <message>
        <source>Open an archive, a graph file, or several to compare</source>
        <translation>打开压缩包、图文件，或多个图文件以进行比较</translation>
    </message>
    <message>
        <source>Pass</source>
        <translation>Pass</translation>
    </message>
    <message>
        <source>Other passes</source>
        <translation>其他 Pass</translation>
    </message>
    <message>
        <source>Pattern</source>
        <translation>模式</translation>
    </message>
    <message>
        <source>The rewrites that a pass made are listed here.</source>
        <translation>这里列出 Pass 所做的改写。</translation>
    </message>
    <message>
        <source>This pass ran and changed nothing.</source>
        <translation>此 Pass 已运行，未做任何改动。</translation>
    </message>
    <message>
        <source>Float64 is computed in float32.</source>
        <translation>float64 按 float32 计算。</translation>
    </message>
    <message>
        <source>The replay as release %1 differs from the dump: %2. Calls that differ: %3</source>
        <translation>按版本 %1 重放的结果与 Dump 不一致：%2。有差异的调用：%3</translation>
    </message>
    <message>
        <source>Run by PassLens, not recorded</source>
        <translation>由 PassLens 运行，并非实际记录</translation>
    </message>
    <message>
        <source>Run by PassLens as release %1, not recorded</source>
        <translation>由 PassLens 按版本 %1 运行，并非实际记录</translation>
    </message>
    <message>
        <source>The replay agrees with the dump</source>
        <translation>重放结果与 Dump 一致</translation>
    </message>
    <message>
        <source>The replay as release %1 agrees with the dump</source>
        <translation>按版本 %1 重放的结果与 Dump 一致</translation>
    </message>
    <message>
        <source>Wrote %1</source>
        <translation>已写入 %1</translation>
    </message>
    <message>
        <source>%1 cannot run: %2</source>
        <translation>%1 无法运行：%2</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Run a pass on the graph after %1</source>
        <translation>在 %1 之后的图上运行 Pass</translation>
    </message>
    <message>
        <source>Opening</source>
        <translation>正在打开</translation>
    </message>
    <message>
        <source>Running the pass</source>
        <translation>正在运行 Pass</translation>
    </message>
    <message>
        <source>Lowering</source>
        <translation>正在进行后端编译</translation>
    </message>
    <message>
        <source>Comparing the steps</source>
        <translation>正在比较步骤</translation>
    </message>
    <message>
        <source>Comparing the runs</source>
        <translation>正在比较运行记录</translation>
    </message>
    <message>
        <source>this run</source>
        <translation>本运行记录</translation>
    </message>
    <message>
        <source>Type in the search box: any words, or terms such as

op:Conv2D  scope:layer1  attr:group=32
dtype:f16  format:NC1HWC0  shape:32,*
fusion:3  line:net.py:42  -op:Cast
ReluGradV2(Cast(*), *)</source>
        <translation>在搜索框中输入任意词语，或如下条件：

op:Conv2D  scope:layer1  attr:group=32
dtype:f16  format:NC1HWC0  shape:32,*
fusion:3  line:net.py:42  -op:Cast
ReluGradV2(Cast(*), *)</translation>
    </message>
    <message>
        <source>Searching</source>
        <translation>正在搜索</translation>
    </message>
    <message>
        <source>Device</source>
        <translation>设备</translation>
    </message>
    <message>
        <source>What if %1 were float32</source>
        <translation>假设 %1 为 float32</translation>
    </message>
    <message>
        <source>What if %1 were %2</source>
        <translation>假设 %1 为 %2</translation>
    </message>
    <message>
        <source>source</source>
        <translation>源头</translation>
    </message>
    <message>
        <source>%1 cannot run</source>
        <translation>%1 无法运行</translation>
    </message>
    <message>
        <source>Trying loss scales</source>
        <translation>正在尝试损失缩放值</translation>
    </message>
    <message>
        <source>Loss scale</source>
        <translation>损失缩放</translation>
    </message>
    <message>
        <source>Values for the graph&apos;s parameters</source>
        <translation>图中各参数的值</translation>
    </message>
    <message>
        <source>Seed</source>
        <translation>随机种子</translation>
    </message>
    <message>
        <source>Parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Device order (*.npy)</source>
        <translation>设备侧排布 (*.npy)</translation>
    </message>
    <message>
        <source>Save the tensor</source>
        <translation>保存张量</translation>
    </message>
    <message>
        <source>Host order (*.npy)</source>
        <translation>主机侧排布 (*.npy)</translation>
    </message>
    <message>
        <source>Locate the file…</source>
        <translation>定位文件…</translation>
    </message>
    <message>
        <source>nodes: %1</source>
        <translation>节点：%1</translation>
    </message>
    <message>
        <source>Float status</source>
        <translation>浮点状态</translation>
    </message>
    <message>
        <source>peak</source>
        <translation>峰值</translation>
    </message>
    <message>
        <source>flag</source>
        <translation>标志位</translation>
    </message>
    <message>
        <source>read</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>clear</source>
        <translation>清零</translation>
    </message>
    <message>
        <source>after %1</source>
        <translation>%1 之后</translation>
    </message>
    <message>
        <source>As dumped</source>
        <translation>Dump 原值</translation>
    </message>
    <message>
        <source>%1%2</source>
        <translation>%1%2</translation>
    </message>
    <message>
        <source>Result</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Select a node to see its values.</source>
        <translation>选择一个节点，查看其数值。</translation>
    </message>
    <message>
        <source>Simulate, and select a node to see its values.</source>
        <translation>先仿真，再选择一个节点查看其数值。</translation>
    </message>
    <message>
        <source>result %1</source>
        <translation>结果 %1</translation>
    </message>
    <message>
        <source>Host: %1</source>
        <translation>主机侧：%1</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
    <message>
        <source>Padding</source>
        <translation>填充</translation>
    </message>
    <message>
        <source>Elements on the device</source>
        <translation>设备侧元素</translation>
    </message>
    <message>
        <source>Elements on the host</source>
        <translation>主机侧元素</translation>
    </message>
    <message>
        <source>To write a dump, run your script with</source>
        <translation>要生成 Dump，请在运行脚本时设置</translation>
    </message>
    <message>
        <source>Before release 2.0: set_context(save_graphs=True, save_graphs_path=&quot;./dump&quot;)</source>
        <translation>2.0 之前的版本：set_context(save_graphs=True, save_graphs_path=&quot;./dump&quot;)</translation>
    </message>
    <message>
        <source>Recent</source>
        <translation>最近打开</translation>
    </message>
    <message>
        <source>Examples</source>
        <translation>示例</translation>
    </message>
    <message>
        <source>Every candidate matches.</source>
        <translation>所有候选节点都匹配。</translation>
    </message>
    <message>
        <source>Not visited</source>
        <translation>未遍历到</translation>
    </message>
    <message>
        <source>Bookmarks</source>
        <translation>书签</translation>
    </message>
    <message>
        <source>Bookmark</source>
        <translation>书签</translation>
    </message>
    <message>
        <source>Save the work</source>
        <translation>保存工作</translation>
    </message>
    <message>
        <source>%1 found</source>
        <translation>找到 %1 个</translation>
    </message>
    <message>
        <source>Two graphs, or one RUN@STEP to compare with its predecessor</source>
        <translation>两张图，或一个 RUN@STEP（与其前一步比较）</translation>
    </message>
    <message>
        <source>One graph, or two for a diff</source>
        <translation>一张图，或用于比较的两张图</translation>
    </message>
    <message>
        <source>The file to write: .svg, .png, .pdf, .dot, .json or .ir</source>
        <translation>要写入的文件：.svg、.png、.pdf、.dot、.json 或 .ir</translation>
    </message>
    <message>
        <source>Compare RUN@STEP with its predecessor</source>
        <translation>将 RUN@STEP 与其前一步比较</translation>
    </message>
    <message>
        <source>The layout engine</source>
        <translation>布局引擎</translation>
    </message>
    <message>
        <source>An option, such as release=1.5.2; may be repeated</source>
        <translation>选项，如 release=1.5.2；可多次指定</translation>
    </message>
    <message>
        <source>The stages of this pipeline, in order</source>
        <translation>按顺序列出此流水线的各阶段</translation>
    </message>
    <message>
        <source>The passes to run, in order, by class name or by the name in dump files</source>
        <translation>要依次运行的 Pass，用类名或 Dump 文件中的名称指定</translation>
    </message>
    <message>
        <source>All passes of the backend</source>
        <translation>后端的全部 Pass</translation>
    </message>
    <message>
        <source>The pass, by class name or by the name in dump files</source>
        <translation>Pass，用类名或 Dump 文件中的名称指定</translation>
    </message>
    <message>
        <source>The node: </source>
        <translation>节点：</translation>
    </message>
    <message>
        <source>Two runs</source>
        <translation>两份运行记录</translation>
    </message>
    <message>
        <source>Compare only this pass, or the passes of this manager</source>
        <translation>只比较此 Pass，或此管理器下的 Pass</translation>
    </message>
    <message>
        <source>The HTML file to write</source>
        <translation>要写入的 HTML 文件</translation>
    </message>
    <message>
        <source>910 saturates; 910b and host follow IEEE 754</source>
        <translation>910 采用饱和模式；910b 和 host 遵循 IEEE 754</translation>
    </message>
    <message>
        <source>Stop after this node, and output its results: </source>
        <translation>执行完此节点后停止，并输出其结果：</translation>
    </message>
    <message>
        <source>Also find the largest loss scale that does not overflow</source>
        <translation>同时查找不溢出的最大损失缩放值</translation>
    </message>
    <message>
        <source>A tensor dump, or one iteration of it</source>
        <translation>张量 Dump，或其中的一次迭代</translation>
    </message>
    <message>
        <source>Simulate each kernel on the device&apos;s inputs, and compare the results</source>
        <translation>用设备侧的输入仿真每个内核，并比较结果</translation>
    </message>
    <message>
        <source>A .npy file</source>
        <translation>.npy 文件</translation>
    </message>
    <message>
        <source>The .npy file to write</source>
        <translation>要写入的 .npy 文件</translation>
    </message>
    <message>
        <source>The host shape, needed to unpack</source>
        <translation>主机侧形状，从设备格式还原时需要</translation>
    </message>
    <message>
        <source>c0, groups, reshape_type, input_size or hidden_size</source>
        <translation>c0、groups、reshape_type、input_size 或 hidden_size</translation>
    </message>
    <message>
        <source>The .npy file under test</source>
        <translation>待测的 .npy 文件</translation>
    </message>
    <message>
        <source>A debugger for MindSpore&apos;s graph compiler. With no command it opens the window.</source>
        <translation>MindSpore 图编译器的调试器。不带命令时打开窗口。</translation>
    </message>
    <message>
        <source>List the steps of a run and what each changed</source>
        <translation>列出运行记录的各步骤及其变化</translation>
    </message>
    <message>
        <source>Describe a graph, or some of its nodes</source>
        <translation>描述一张图或其中的部分节点</translation>
    </message>
    <message>
        <source>Compare two graphs; exit with 1 if they differ</source>
        <translation>比较两张图；有差异时退出码为 1</translation>
    </message>
    <message>
        <source>Compare two runs pass by pass; exit with 1 if they differ</source>
        <translation>逐个 Pass 比较两份运行记录；有差异时退出码为 1</translation>
    </message>
    <message>
        <source>Write a run as one HTML page</source>
        <translation>将运行记录写成单个 HTML 页面</translation>
    </message>
    <message>
        <source>List the built-in passes</source>
        <translation>列出内置 Pass</translation>
    </message>
    <message>
        <source>Run built-in passes on a graph</source>
        <translation>在图上运行内置 Pass</translation>
    </message>
    <message>
        <source>Rank the TransData and Cast nodes by the bytes they move</source>
        <translation>按搬运字节数对 TransData 和 Cast 节点排序</translation>
    </message>
    <message>
        <source>Run a graph on the simulator; exit with 1 if anything overflows</source>
        <translation>在仿真器上运行图；有溢出时退出码为 1</translation>
    </message>
    <message>
        <source>Find the pass that changes the results; exit with 1 if there is one</source>
        <translation>查找改变结果的 Pass；找到时退出码为 1</translation>
    </message>
    <message>
        <source>Attach a device&apos;s tensor dump to a graph; exit with 1 if it overflows or differs</source>
        <translation>将设备的张量 Dump 关联到图；有溢出或差异时退出码为 1</translation>
    </message>
    <message>
        <source>List how often Graph Engine&apos;s fusion passes matched and took effect</source>
        <translation>列出 Graph Engine 各融合 Pass 的匹配和生效次数</translation>
    </message>
    <message>
        <source>List the operators of the simulator</source>
        <translation>列出仿真器支持的算子</translation>
    </message>
    <message>
        <source>Convert, describe and compare .npy files</source>
        <translation>转换、描述和比较 .npy 文件</translation>
    </message>
    <message>
        <source>Convert between device formats</source>
        <translation>在设备格式之间转换</translation>
    </message>
    <message>
        <source>Print a tensor&apos;s statistics</source>
        <translation>输出张量的统计信息</translation>
    </message>
    <message>
        <source>Print accuracy metrics; exit with 1 if they fail</source>
        <translation>输出精度指标；不达标时退出码为 1</translation>
    </message>
    <message>
        <source>PNG image</source>
        <translation>PNG 图像</translation>
    </message>
    <message>
        <source>SVG image</source>
        <translation>SVG 图像</translation>
    </message>
    <message>
        <source>PDF document</source>
        <translation>PDF 文档</translation>
    </message>
    <message>
        <source>Graphviz graph</source>
        <translation>Graphviz 图</translation>
    </message>
    <message>
        <source>Fusion groups: %1</source>
        <translation>融合组：%1</translation>
    </message>
    <message>
        <source>device overflow</source>
        <translation>设备侧溢出</translation>
    </message>
    <message>
        <source>became %1</source>
        <translation>变为 %1</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>only in this run</source>
        <translation>仅在本运行记录中</translation>
    </message>
    <message>
        <source>only in the other run</source>
        <translation>仅在另一运行记录中</translation>
    </message>
    <message>
        <source>overflow</source>
        <translation>溢出</translation>
    </message>
    <message>
        <source>cannot run</source>
        <translation>无法运行</translation>
    </message>
    <message>
        <source>match %1 of %2</source>
        <translation>第 %1 处匹配，共 %2 处</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1 / %2</translation>
    </message>
    <message>
        <source>Only the forward pass</source>
        <translation>仅正向</translation>
    </message>
    <message>
        <source>Only the backward pass</source>
        <translation>仅反向</translation>
    </message>
    <message>
        <source>Only the optimizer</source>
        <translation>仅优化器</translation>
    </message>
    <message>
        <source>Type inference failed here.</source>
        <translation>类型推导在此失败。</translation>
    </message>
    <message>
        <source>the network</source>
        <translation>网络</translation>
    </message>
    <message>
        <source>file</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>entry</source>
        <translation>入口</translation>
    </message>
    <message>
        <source>calls</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>graphs</source>
        <translation>图</translation>
    </message>
    <message>
        <source>Click a node to see its types, attributes and source line.</source>
        <translation>单击节点，查看其类型、属性和源码行。</translation>
    </message>
    <message>
        <source>Kernels by operator</source>
        <translation>按算子统计内核</translation>
    </message>
    <message>
        <source>Kernels by cell</source>
        <translation>按 Cell 统计内核</translation>
    </message>
    <message>
        <source>Conversions: %1, which move %2. Of that, %3 is in round trips and %4 is padding.</source>
        <translation>转换：%1 个，共搬运 %2。其中往返转换占 %3，填充占 %4。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>from %1 to %2</source>
        <translation>从 %1 到 %2</translation>
    </message>
    <message>
        <source>round trip around %1</source>
        <translation>在 %1 前后往返转换</translation>
    </message>
    <message>
        <source>round trip with %1</source>
        <translation>与 %1 构成往返转换</translation>
    </message>
    <message>
        <source>%1 of padding</source>
        <translation>填充占 %1</translation>
    </message>
    <message>
        <source>The first overflow that the device recorded is in %1</source>
        <translation>设备记录的首次溢出发生在 %1</translation>
    </message>
    <message>
        <source>The device first differs from the simulator in %1</source>
        <translation>设备与仿真器的首个差异出现在 %1</translation>
    </message>
    <message>
        <source>mean</source>
        <translation>均值</translation>
    </message>
    <message>
        <source>norm</source>
        <translation>范数</translation>
    </message>
    <message>
        <source>output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>buffer fusion</source>
        <translation>UB 融合</translation>
    </message>
    <message>
        <source>graph fusion</source>
        <translation>图融合</translation>
    </message>
    <message>
        <source>graph %1, %2</source>
        <translation>图 %1，%2</translation>
    </message>
    <message>
        <source>%1 of %2 matches took effect</source>
        <translation>%2 处匹配中有 %1 处生效</translation>
    </message>
    <message>
        <source>changed %1</source>
        <translation>修改了 %1</translation>
    </message>
    <message>
        <source>removed %1</source>
        <translation>删除了 %1</translation>
    </message>
    <message>
        <source>%1 changes the results.</source>
        <translation>%1 改变了结果。</translation>
    </message>
    <message>
        <source>%1 changes the results, first at %2.</source>
        <translation>%1 改变了结果，最早出现在 %2。</translation>
    </message>
    <message>
        <source>The runs first diverge at %1. Passes that differ: %2</source>
        <translation>两份运行记录从 %1 开始出现差异。有差异的 Pass：%2</translation>
    </message>
    <message>
        <source>%1 × %2: %3, first at %4</source>
        <translation>%1 × %2：%3，首次出现在 %4</translation>
    </message>
    <message>
        <source>%1, in its member %2</source>
        <translation>%1，位于其成员 %2 中</translation>
    </message>
    <message>
        <source>The first overflow is in %1</source>
        <translation>首次溢出发生在 %1</translation>
    </message>
    <message>
        <source>No overflow in %1 kernels</source>
        <translation>%1 个内核均无溢出</translation>
    </message>
    <message>
        <source>No overflow in the %1 kernels that could run</source>
        <translation>能够运行的 %1 个内核均无溢出</translation>
    </message>
    <message>
        <source>No read of the float-status flag sees the overflow in %1</source>
        <translation>对浮点状态标志位的各次读取都未检测到 %1 中的溢出</translation>
    </message>
    <message>
        <source>The largest loss scale without an overflow is %1</source>
        <translation>不溢出的最大损失缩放值为 %1</translation>
    </message>
    <message>
        <source>Even a loss scale of 1 overflows</source>
        <translation>即使损失缩放值为 1 也会溢出</translation>
    </message>
    <message>
        <source>zeros</source>
        <translation>零值</translation>
    </message>
    <message>
        <source>too small for f16</source>
        <translation>低于 f16 下限</translation>
    </message>
    <message>
        <source>too large for f16</source>
        <translation>超出 f16 上限</translation>
    </message>
    <message>
        <source>changed</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>rewired</source>
        <translation>重连</translation>
    </message>
    <message>
        <source>added</source>
        <translation>新增</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>unchanged</source>
        <translation>未变</translation>
    </message>
    <message>
        <source>%1 (%2 of %3)</source>
        <translation>%1（%2 / %3）</translation>
    </message>
    <message>
        <source>Assumed: %1</source>
        <translation>假定：%1</translation>
    </message>
    <message>
        <source>What if, after %1 %2</source>
        <translation>假设分析，在 %1 %2 之后</translation>
    </message>
    <message>
        <source>Compilation %1</source>
        <translation>第 %1 次编译</translation>
    </message>
    <message>
        <source>Front end</source>
        <translation>前端</translation>
    </message>
    <message>
        <source>Backend, graph %1</source>
        <translation>后端，图 %1</translation>
    </message>
    <message>
        <source>Side dumps</source>
        <translation>附带的 Dump</translation>
    </message>
    <message>
        <source>Files</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Graph Engine, graph %1</source>
        <translation>Graph Engine，图 %1</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>变化前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>变化后</translation>
    </message>
    <message>
        <source>no change</source>
        <translation>无变化</translation>
    </message>
    <message>
        <source>Theme</source>
        <translation>主题</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>only the dump has %1</source>
        <translation>只有 Dump 中有 %1</translation>
    </message>
    <message>
        <source>only the replay has %1</source>
        <translation>只有重放结果中有 %1</translation>
    </message>
    <message>
        <source>the type of %1 is not inferred yet</source>
        <translation>%1 的类型尚未推导</translation>
    </message>
    <message>
        <source>the front end has not expanded %1 yet</source>
        <translation>前端尚未展开 %1</translation>
    </message>
    <message>
        <source>%1 needs device formats, and this graph has none yet; use step %2, %3</source>
        <translation>%1 需要设备格式，而此图尚无设备格式；请使用步骤 %2（%3）</translation>
    </message>
    <message>
        <source>the file cannot be read: %1</source>
        <translation>无法读取文件：%1</translation>
    </message>
    <message>
        <source>the file is larger than the limit of %1 GiB</source>
        <translation>文件大小超过 %1 GiB 的上限</translation>
    </message>
    <message>
        <source>%1 is a call</source>
        <translation>%1 是调用节点</translation>
    </message>
    <message>
        <source>%1 is the parameter %2</source>
        <translation>%1 是参数 %2</translation>
    </message>
    <message>
        <source>%1 is the constant %2</source>
        <translation>%1 是常量 %2</translation>
    </message>
    <message>
        <source>%1 is %2, which is not a kernel</source>
        <translation>%1 是 %2，不是内核</translation>
    </message>
    <message>
        <source>%1 has no fusion id</source>
        <translation>%1 没有融合 ID</translation>
    </message>
    <message>
        <source>%1 is already in fusion group %2</source>
        <translation>%1 已在融合组 %2 中</translation>
    </message>
    <message>
        <source>%1 is a %2</source>
        <translation>%1 是 %2</translation>
    </message>
    <message>
        <source>%1 has an operand that is not connected</source>
        <translation>%1 有未连接的输入</translation>
    </message>
    <message>
        <source>%1 depends on itself</source>
        <translation>%1 依赖自身</translation>
    </message>
    <message>
        <source>the file is empty</source>
        <translation>文件为空</translation>
    </message>
    <message>
        <source>part of a tensor dump</source>
        <translation>张量 Dump 的一部分</translation>
    </message>
    <message>
        <source>not a graph</source>
        <translation>不是图</translation>
    </message>
    <message>
        <source>the device output of %1 is Float32</source>
        <translation>%1 的设备侧输出为 Float32</translation>
    </message>
    <message>
        <source>input 1 is %1</source>
        <translation>输入 1 是 %1</translation>
    </message>
    <message>
        <source>convolution</source>
        <translation>卷积</translation>
    </message>
    <message>
        <source>Groups a Conv2DBackpropInput with the sum of gradients and the element-wise kernel after it.</source>
        <translation>将 Conv2DBackpropInput 与其后的梯度求和及逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>Groups a convolution with the element-wise kernels after it.</source>
        <translation>将卷积与其后的逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>Groups a BNTrainingUpdate with the ReLUV2 after it.</source>
        <translation>将 BNTrainingUpdate 与其后的 ReLUV2 编为一组。</translation>
    </message>
    <message>
        <source>Groups a BNTrainingUpdate with the Add and the ReLUV2 after it.</source>
        <translation>将 BNTrainingUpdate 与其后的 Add 和 ReLUV2 编为一组。</translation>
    </message>
    <message>
        <source>Groups a MatMul with the element-wise kernel after it.</source>
        <translation>将 MatMul 与其后的逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>Groups a convolution with a binary and a unary element-wise kernel after it.</source>
        <translation>将卷积与其后的一个二元和一个一元逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>Groups a BiasAdd or its gradient with the element-wise kernels around it.</source>
        <translation>将 BiasAdd 或其梯度与前后的逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>reduction</source>
        <translation>归约</translation>
    </message>
    <message>
        <source>Groups a segment kernel with the element-wise kernels around it.</source>
        <translation>将 Segment 内核与前后的逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>segment kernel</source>
        <translation>Segment 内核</translation>
    </message>
    <message>
        <source>Groups four element-wise kernels of which the third has two users.</source>
        <translation>将四个逐元素内核编为一组，其中第三个有两个使用者。</translation>
    </message>
    <message>
        <source>Groups a chain of up to six element-wise kernels.</source>
        <translation>将至多六个串联的逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>element-wise kernel or DepthwiseConv2dNative</source>
        <translation>逐元素内核或 DepthwiseConv2dNative</translation>
    </message>
    <message>
        <source>%1 is in another graph</source>
        <translation>%1 在另一张图中</translation>
    </message>
    <message>
        <source>all members are in one graph</source>
        <translation>所有成员都在同一张图中</translation>
    </message>
    <message>
        <source>an input of the group is computed from one of its members</source>
        <translation>融合组的某个输入由其成员计算得出</translation>
    </message>
    <message>
        <source>kernel with a fusion id</source>
        <translation>带融合 ID 的内核</translation>
    </message>
    <message>
        <source>no input of the group depends on a member</source>
        <translation>融合组的输入均不依赖其成员</translation>
    </message>
    <message>
        <source>switch %1 is on</source>
        <translation>开关 %1 已打开</translation>
    </message>
    <message>
        <source>the chip has separate cube and vector cores</source>
        <translation>芯片的 Cube 核与 Vector 核分离</translation>
    </message>
    <message>
        <source>The context&apos;s IR-fusion flag</source>
        <translation>context 中的 IR 融合开关</translation>
    </message>
    <message>
        <source>The chip has separate cube and vector cores; from release 2.0</source>
        <translation>芯片的 Cube 核与 Vector 核分离；自 2.0 版本起</translation>
    </message>
    <message>
        <source>IR fusion is on</source>
        <translation>IR 融合已开启</translation>
    </message>
    <message>
        <source>%1 is off, which disables buffer fusion</source>
        <translation>%1 已关闭，UB 融合因此被禁用</translation>
    </message>
    <message>
        <source>the graph has no dynamic shape</source>
        <translation>图中没有动态形状</translation>
    </message>
    <message>
        <source>%1, so the whole graph is skipped</source>
        <translation>%1，因此跳过整张图</translation>
    </message>
    <message>
        <source>Return has an input</source>
        <translation>Return 有输入</translation>
    </message>
    <message>
        <source>call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>an earlier call has the same operator, attributes, inputs and kernel</source>
        <translation>之前的某个调用具有相同的算子、属性、输入和内核</translation>
    </message>
    <message>
        <source>kernel</source>
        <translation>内核</translation>
    </message>
    <message>
        <source>%1 has %2 = %3</source>
        <translation>%1 的 %2 = %3</translation>
    </message>
    <message>
        <source>%1 of %2 is not %3</source>
        <translation>%2 的 %1 不是 %3</translation>
    </message>
    <message>
        <source>%1 has rank %2</source>
        <translation>%1 的维数为 %2</translation>
    </message>
    <message>
        <source>%1 has rank %2 to %3</source>
        <translation>%1 的维数为 %2 到 %3</translation>
    </message>
    <message>
        <source>%1 has no dynamic shape</source>
        <translation>%1 没有动态形状</translation>
    </message>
    <message>
        <source>%1 has %2 users</source>
        <translation>%1 有 %2 个使用者</translation>
    </message>
    <message>
        <source>the fused kernel would depend on itself</source>
        <translation>融合后的内核会依赖自身</translation>
    </message>
    <message>
        <source>%1 and %2 are loaded in different states</source>
        <translation>%1 和 %2 在不同的状态下加载</translation>
    </message>
    <message>
        <source>neither %1 nor %2 is a Mul with one user</source>
        <translation>%1 和 %2 都不是只有一个使用者的 Mul</translation>
    </message>
    <message>
        <source>an input is a Mul with one user</source>
        <translation>某个输入是只有一个使用者的 Mul</translation>
    </message>
    <message>
        <source>Fuses the division by a fixed loss scale into ApplyMomentum.</source>
        <translation>将除以固定损失缩放值的运算融合进 ApplyMomentum。</translation>
    </message>
    <message>
        <source>the MatMul reads %1</source>
        <translation>MatMul 读取的是 %1</translation>
    </message>
    <message>
        <source>the MatMul reads the gradient of a cell</source>
        <translation>MatMul 读取的是 LSTM 单元的梯度</translation>
    </message>
    <message>
        <source>the last two dimensions of %1 are multiples of 16</source>
        <translation>%1 的最后两维是 16 的倍数</translation>
    </message>
    <message>
        <source>%1 has the shape %2</source>
        <translation>%1 的形状为 %2</translation>
    </message>
    <message>
        <source>Fuses a Reshape and the Transpose after it into ConfusionTransposeD.</source>
        <translation>将 Reshape 与其后的 Transpose 融合为 ConfusionTransposeD。</translation>
    </message>
    <message>
        <source>Fuses a Transpose and the Reshape after it into ConfusionTransposeD.</source>
        <translation>将 Transpose 与其后的 Reshape 融合为 ConfusionTransposeD。</translation>
    </message>
    <message>
        <source>%1 has another user, which now reads the shared flag.</source>
        <translation>%1 还有其他使用者，它现在读取的是共享标志位。</translation>
    </message>
    <message>
        <source>input %1 is %2, not FloatStatus</source>
        <translation>输入 %1 是 %2，而不是 FloatStatus</translation>
    </message>
    <message>
        <source>input %1: %2</source>
        <translation>输入 %1：%2</translation>
    </message>
    <message>
        <source>each input is a FloatStatus</source>
        <translation>每个输入都是 FloatStatus</translation>
    </message>
    <message>
        <source>from release 2.1, no input has a dynamic shape, unless the generator is DVM</source>
        <translation>自 2.1 版本起，输入均没有动态形状，除非生成器为 DVM</translation>
    </message>
    <message>
        <source>Makes the FloatStatus inputs of an AddN set one shared flag, and removes the AddN.</source>
        <translation>让 AddN 的各 FloatStatus 输入设置同一个共享标志位，并删除该 AddN。</translation>
    </message>
    <message>
        <source>The only operators that may be expanded</source>
        <translation>只允许展开这些算子</translation>
    </message>
    <message>
        <source>Operators that may not be expanded</source>
        <translation>不允许展开的算子</translation>
    </message>
    <message>
        <source>more of its ports have the priority format, %1</source>
        <translation>它有更多输入输出采用优先格式 %1</translation>
    </message>
    <message>
        <source>more of its inputs are in DefaultFormat</source>
        <translation>它有更多输入采用 DefaultFormat</translation>
    </message>
    <message>
        <source>A JSON file whose rows replace those of the built-in kernel table</source>
        <translation>JSON 文件，其中的行将替换内置内核表中的对应行</translation>
    </message>
    <message>
        <source>the graph has no TransData yet</source>
        <translation>图中还没有 TransData</translation>
    </message>
    <message>
        <source>the graph has no inserted Cast yet</source>
        <translation>图中还没有插入的 Cast</translation>
    </message>
    <message>
        <source>kernel that updates in place</source>
        <translation>原地更新的内核</translation>
    </message>
    <message>
        <source>group is %1</source>
        <translation>group 为 %1</translation>
    </message>
    <message>
        <source>Stores the parameters of a BNTrainingUpdate in its format.</source>
        <translation>按 BNTrainingUpdate 的格式存储其参数。</translation>
    </message>
    <message>
        <source>Lays out the filter of a grouped convolution by groups, wherever it is in FRACTAL_Z.</source>
        <translation>在分组卷积的卷积核采用 FRACTAL_Z 的各处，将其按组排布。</translation>
    </message>
    <message>
        <source>%1 to %2 is supported directly</source>
        <translation>%1 到 %2 的转换可直接支持</translation>
    </message>
    <message>
        <source>Splits a TransData that has no kernel into a Transpose and a TransData, through HWCN.</source>
        <translation>将没有对应内核的 TransData 拆分为 Transpose 和 TransData，经 HWCN 中转。</translation>
    </message>
    <message>
        <source>the tensor form has no AI Core kernel for %1</source>
        <translation>张量输入形式没有支持 %1 的 AI Core 内核</translation>
    </message>
    <message>
        <source>from release 1.6, nop_op is not true</source>
        <translation>自 1.6 版本起，nop_op 不为 true</translation>
    </message>
    <message>
        <source>the Concat&apos;s axis is %1</source>
        <translation>Concat 的轴为 %1</translation>
    </message>
    <message>
        <source>the split&apos;s axis is %1</source>
        <translation>切分的轴为 %1</translation>
    </message>
    <message>
        <source>Lite connects the wrong data here: %1.</source>
        <translation>Lite 在此处连接了错误的数据：%1。</translation>
    </message>
    <message>
        <source>the Concat has one consumer</source>
        <translation>Concat 只有一个消费者</translation>
    </message>
    <message>
        <source>number_split equals the Concat&apos;s number of inputs</source>
        <translation>number_split 等于 Concat 的输入个数</translation>
    </message>
    <message>
        <source>the Concat&apos;s axis is 0</source>
        <translation>Concat 的轴为 0</translation>
    </message>
    <message>
        <source>the split has number_split consumers</source>
        <translation>切分节点有 number_split 个消费者</translation>
    </message>
    <message>
        <source>a convolution without a device</source>
        <translation>未指定设备的卷积</translation>
    </message>
    <message>
        <source>The first device. Branch 1 always gets device_type 0</source>
        <translation>第一个设备。分支 1 的 device_type 始终为 0</translation>
    </message>
    <message>
        <source>The second device. Branch 2 always gets device_type 1</source>
        <translation>第二个设备。分支 2 的 device_type 始终为 1</translation>
    </message>
    <message>
        <source>Computes a sparse cross-entropy and its scaled gradient with one dense kernel.</source>
        <translation>用一个稠密内核计算稀疏交叉熵及其缩放后的梯度。</translation>
    </message>
    <message>
        <source>Computes a sparse cross-entropy and its gradient with one dense kernel.</source>
        <translation>用一个稠密内核计算稀疏交叉熵及其梯度。</translation>
    </message>
    <message>
        <source>Computes a sparse cross-entropy that has no gradient with the dense kernel.</source>
        <translation>用稠密内核计算没有梯度的稀疏交叉熵。</translation>
    </message>
    <message>
        <source>%1 reads the mask</source>
        <translation>%1 读取了掩码</translation>
    </message>
    <message>
        <source>the dropout has keep_prob</source>
        <translation>Dropout 带有 keep_prob</translation>
    </message>
    <message>
        <source>kernel or Depend</source>
        <translation>内核或 Depend</translation>
    </message>
    <message>
        <source>an operand is a constant number, or a tuple of them</source>
        <translation>某个输入是常量数值，或常量数值的元组</translation>
    </message>
    <message>
        <source>kernel with several results</source>
        <translation>有多个结果的内核</translation>
    </message>
    <message>
        <source>Gives ApplyMomentum the two results that its kernel has.</source>
        <translation>使 ApplyMomentum 与其内核一样具有两个结果。</translation>
    </message>
    <message>
        <source>an operand is a tuple of tensors</source>
        <translation>某个输入是张量元组</translation>
    </message>
    <message>
        <source>Print JSON for scripts</source>
        <translation>输出 JSON，供脚本使用</translation>
    </message>
    <message>
        <source>Graphviz could not lay out the graph</source>
        <translation>Graphviz 无法完成此图的布局</translation>
    </message>
    <message>
        <source>%1, and %2</source>
        <translation>%1，且 %2</translation>
    </message>
    <message>
        <source>not connected</source>
        <translation>未连接</translation>
    </message>
    <message>
        <source>weight</source>
        <translation>权重</translation>
    </message>
    <message>
        <source>parameter</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>line %1</source>
        <translation>第 %1 行</translation>
    </message>
    <message>
        <source>type inference failed here</source>
        <translation>类型推导在此失败</translation>
    </message>
    <message>
        <source>Not in this file; traced to </source>
        <translation>不在此文件中；追溯至 </translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Inference stack</source>
        <translation>推导栈</translation>
    </message>
    <message>
        <source>Gradient of</source>
        <translation>对应的正向节点</translation>
    </message>
    <message>
        <source>Fused from</source>
        <translation>融合自</translation>
    </message>
    <message>
        <source>Fusion %1, built by </source>
        <translation>融合组 %1，构建于 </translation>
    </message>
    <message>
        <source>Built by </source>
        <translation>构建于 </translation>
    </message>
    <message>
        <source>Outputs</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Used by</source>
        <translation>使用者</translation>
    </message>
    <message>
        <source>Changed attributes</source>
        <translation>有变化的属性</translation>
    </message>
    <message>
        <source>Attributes</source>
        <translation>属性</translation>
    </message>
    <message>
        <source>Call stack</source>
        <translation>调用栈</translation>
    </message>
    <message>
        <source>Call stack of the forward node</source>
        <translation>正向节点的调用栈</translation>
    </message>
    <message>
        <source>Call stack of a merged node</source>
        <translation>被合并节点的调用栈</translation>
    </message>
    <message>
        <source>%1 has the dynamic shape %2</source>
        <translation>%1 具有动态形状 %2</translation>
    </message>
    <message>
        <source>%1 → %2</source>
        <translation>%1 → %2</translation>
    </message>
    <message>
        <source>%1 inserted</source>
        <translation>插入 %1</translation>
    </message>
    <message>
        <source>%1 removed</source>
        <translation>删除 %1</translation>
    </message>
    <message>
        <source>%1 grouped</source>
        <translation>%1 编为融合组</translation>
    </message>
    <message>
        <source>unused parameter added</source>
        <translation>新增未使用的参数</translation>
    </message>
    <message>
        <source>unused parameter removed</source>
        <translation>删除未使用的参数</translation>
    </message>
    <message>
        <source>host type changed</source>
        <translation>主机侧类型改变</translation>
    </message>
    <message>
        <source>parameter&apos;s host type changed</source>
        <translation>参数的主机侧类型改变</translation>
    </message>
    <message>
        <source>parameter&apos;s device type changed</source>
        <translation>参数的设备侧类型改变</translation>
    </message>
    <message>
        <source>device type changed</source>
        <translation>设备侧类型改变</translation>
    </message>
    <message>
        <source>kernel selected</source>
        <translation>完成算子选择</translation>
    </message>
    <message>
        <source>attribute %1 set</source>
        <translation>设置属性 %1</translation>
    </message>
    <message>
        <source>attribute %1 erased</source>
        <translation>清除属性 %1</translation>
    </message>
    <message>
        <source>attribute %1 changed</source>
        <translation>修改属性 %1</translation>
    </message>
    <message>
        <source>wholesale rewrite (graphs: %1 → %2): %3 → %4</source>
        <translation>整体改写（图：%1 → %2）：%3 → %4</translation>
    </message>
    <message>
        <source>%1 rewired</source>
        <translation>重连 %1</translation>
    </message>
    <message>
        <source>%1 has other constant operands</source>
        <translation>%1 的常量输入改变</translation>
    </message>
    <message>
        <source>input %1 of %2 is not connected</source>
        <translation>%2 的输入 %1 未连接</translation>
    </message>
    <message>
        <source>the tail has no device_type</source>
        <translation>链尾没有 device_type</translation>
    </message>
    <message>
        <source>the tail is a known parallel operator, as every convolution is</source>
        <translation>链尾是已知的可并行算子（所有卷积都是）</translation>
    </message>
    <message>
        <source>the tail has a user</source>
        <translation>链尾有使用者</translation>
    </message>
    <message>
        <source>the tail has at most one user</source>
        <translation>链尾至多有一个使用者</translation>
    </message>
    <message>
        <source>there is a strategy: both rates are positive</source>
        <translation>存在切分策略：两个比例均为正数</translation>
    </message>
    <message>
        <source>the rates %1 are not both positive</source>
        <translation>比例 %1 不全为正数</translation>
    </message>
    <message>
        <source>a device is supported</source>
        <translation>有受支持的设备</translation>
    </message>
    <message>
        <source>both devices are none</source>
        <translation>两个设备均为 none</translation>
    </message>
    <message>
        <source>the tail has exactly one recorded consumer</source>
        <translation>链尾恰有一个已记录的消费者</translation>
    </message>
    <message>
        <source>in N mode, the chain is longer than 2</source>
        <translation>N 模式下，链长大于 2</translation>
    </message>
    <message>
        <source>the shapes are known</source>
        <translation>形状已知</translation>
    </message>
    <message>
        <source>in H mode, the rates sum to at most the tail&apos;s height</source>
        <translation>H 模式下，比例之和不超过链尾的高度</translation>
    </message>
    <message>
        <source>in H mode, every pad_mode is SAME</source>
        <translation>H 模式下，所有 pad_mode 均为 SAME</translation>
    </message>
    <message>
        <source>in H mode, both values of ratio are positive</source>
        <translation>H 模式下，ratio 的两个值均为正数</translation>
    </message>
    <message>
        <source>the head&apos;s input shape is known</source>
        <translation>链首的输入形状已知</translation>
    </message>
    <message>
        <source>in N mode, each branch gets a batch item; no release checks this</source>
        <translation>N 模式下，每个分支都能分到样本；所有版本都未检查这一点</translation>
    </message>
    <message>
        <source>%1 has %2 consumers</source>
        <translation>%1 有 %2 个消费者</translation>
    </message>
    <message>
        <source>the rates sum to %1, but the tail has %2 rows</source>
        <translation>比例之和为 %1，但链尾只有 %2 行</translation>
    </message>
    <message>
        <source>%1 has pad_mode %2</source>
        <translation>%1 的 pad_mode 为 %2</translation>
    </message>
    <message>
        <source>fusion %1</source>
        <translation>融合组 %1</translation>
    </message>
    <message>
        <source>the archive cannot be opened: %1</source>
        <translation>无法打开压缩包：%1</translation>
    </message>
    <message>
        <source>not a regular file</source>
        <translation>不是普通文件</translation>
    </message>
    <message>
        <source>%1 cannot be unpacked into %2: %3</source>
        <translation>无法将 %1 解压到 %2：%3</translation>
    </message>
    <message>
        <source>element-wise kernel</source>
        <translation>逐元素内核</translation>
    </message>
    <message>
        <source>%1, matches: %2. Wrote %3</source>
        <translation>%1，匹配 %2 处。已写入 %3</translation>
    </message>
    <message>
        <source>matches: %1</source>
        <translation>匹配 %1 处</translation>
    </message>
    <message>
        <source>passlens: warning: %1</source>
        <translation>passlens：警告：%1</translation>
    </message>
    <message>
        <source>Guards</source>
        <translation>检查条件</translation>
    </message>
    <message>
        <source>Options</source>
        <translation>选项</translation>
    </message>
    <message>
        <source>--json lists all %1.</source>
        <translation>--json 可列出全部 %1 项。</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>@%1: %2 calls, %3 parameters, %4 graphs</source>
        <translation>@%1：%2 个调用，%3 个参数，%4 张图</translation>
    </message>
    <message>
        <source>clones: %1, calls: %2</source>
        <translation>克隆：%1，调用：%2</translation>
    </message>
    <message>
        <source>replaced</source>
        <translation>已替换</translation>
    </message>
    <message>
        <source>Type inference failed at %1 %2, line %3.</source>
        <translation>类型推导在 %1 %2 处失败，位于第 %3 行。</translation>
    </message>
    <message>
        <source>Steps: %1. Changed the structure: %2; only attributes or types: %3. Other files: %4.</source>
        <translation>步骤：%1。改变结构的：%2；只改变属性或类型的：%3。其他文件：%4。</translation>
    </message>
    <message>
        <source>+ added   − removed   ⇄ rewired   ~ changed</source>
        <translation>+ 新增   − 删除   ⇄ 重连   ~ 修改</translation>
    </message>
    <message>
        <source>the file ends inside the subgraph %1</source>
        <translation>文件在子图 %1 中途结束</translation>
    </message>
    <message>
        <source>%1 is never executed</source>
        <translation>%1 从未被执行</translation>
    </message>
    <message>
        <source>the subgraph %1 is not closed</source>
        <translation>子图 %1 未闭合</translation>
    </message>
    <message>
        <source>the file ends before its first subgraph</source>
        <translation>文件在第一个子图之前就已结束</translation>
    </message>
    <message>
        <source>the file ends after %1 of its %2 subgraphs</source>
        <translation>文件应有 %2 个子图，但在 %1 个之后就已结束</translation>
    </message>
    <message>
        <source>A graph file, or RUN@STEP, where STEP is an index, a name, a file or &quot;last&quot;</source>
        <translation>图文件或 RUN@STEP，其中 STEP 为序号、名称、文件或“last”</translation>
    </message>
    <message>
        <source>the column %1 is missing</source>
        <translation>缺少 %1 列</translation>
    </message>
    <message>
        <source>the file ends before the %1 bytes at %2</source>
        <translation>文件提前结束，读不到偏移 %2 处的 %1 字节</translation>
    </message>
    <message>
        <source>far from overflow … at the limit</source>
        <translation>远离溢出 … 达到上限</translation>
    </message>
    <message>
        <source>forward</source>
        <translation>正向</translation>
    </message>
    <message>
        <source>backward</source>
        <translation>反向</translation>
    </message>
    <message>
        <source>∇ %1</source>
        <translation>∇ %1</translation>
    </message>
    <message>
        <source>optimizer %1</source>
        <translation>优化器 %1</translation>
    </message>
    <message>
        <source>no kernel is selected for %1</source>
        <translation>尚未为 %1 选择内核</translation>
    </message>
    <message>
        <source>no TransData converts %1 from %2 to %3</source>
        <translation>没有能将 %1 从 %2 转换为 %3 的 TransData</translation>
    </message>
    <message>
        <source>the Transpose only changes the layout</source>
        <translation>该 Transpose 只改变数据排布</translation>
    </message>
    <message>
        <source>Fuses a Transpose and the TransData after it into one TransData.</source>
        <translation>将 Transpose 与其后的 TransData 融合为一个 TransData。</translation>
    </message>
    <message>
        <source>the output would overwrite an input; choose another output path</source>
        <translation>输出会覆盖输入文件；请选择其他输出路径</translation>
    </message>
    <message>
        <source>the output is inside the dump directory %1; choose a path outside it</source>
        <translation>输出路径位于转储目录 %1 之内；请选择该目录之外的路径</translation>
    </message>
    <message>
        <source>Dumps and projects</source>
        <translation>转储和项目</translation>
    </message>
    <message>
        <source>All files</source>
        <translation>所有文件</translation>
    </message>
    <message>
        <source>cannot create the directory: %1</source>
        <translation>无法创建目录：%1</translation>
    </message>
    <message>
        <source>cannot write the file: expected a regular file, got a directory or a device</source>
        <translation>无法写入文件：应为普通文件，实际为目录或设备</translation>
    </message>
    <message>
        <source>cannot remove the outdated file: %1</source>
        <translation>无法删除过期文件：%1</translation>
    </message>
    <message>
        <source>the file was modified or removed after it was opened</source>
        <translation>文件在打开之后被修改或删除</translation>
    </message>
    <message>
        <source>cannot resolve the path: %1</source>
        <translation>无法解析路径：%1</translation>
    </message>
    <message>
        <source>cannot create a directory to extract the archive into: %1; set TMPDIR to a writable directory</source>
        <translation>无法创建用于解压的目录：%1；请将 TMPDIR 设为可写目录</translation>
    </message>
    <message>
        <source>cannot write the file: %1</source>
        <translation>无法写入文件：%1</translation>
    </message>
    <message>
        <source>the archive is encrypted; extract it with its password first</source>
        <translation>压缩包已加密；请先用密码解压</translation>
    </message>
    <message>
        <source>the compressed file is corrupt or truncated: %1</source>
        <translation>压缩文件已损坏或被截断：%1</translation>
    </message>
    <message>
        <source>the decompressed file is larger than the limit of %1 GiB</source>
        <translation>解压后的文件超过 %1 GiB 的上限</translation>
    </message>
    <message>
        <source>out of memory: %1 MiB are required, but the memory limit of the process is %2 MiB</source>
        <translation>内存不足：需要 %1 MiB，但进程的内存上限为 %2 MiB</translation>
    </message>
    <message>
        <source>expected UTF-8 text, got byte 0x%1; convert the file from its encoding, as in &quot;iconv -f GBK -t UTF-8&quot;</source>
        <translation>应为 UTF-8 文本，实际遇到字节 0x%1；请转换文件的编码，例如 &quot;iconv -f GBK -t UTF-8&quot;</translation>
    </message>
    <message>
        <source>a compressed copy of %1</source>
        <translation>%1 的压缩副本</translation>
    </message>
    <message>
        <source>an archive, which is not searched for graphs; open it by itself</source>
        <translation>压缩包，不在其中查找图；请单独打开</translation>
    </message>
    <message>
        <source>the directory contains no graph; open the archive %1 in it</source>
        <translation>目录中没有图；请打开其中的压缩包 %1</translation>
    </message>
    <message>
        <source>the archive contains no graph; extract and open the nested archive %1</source>
        <translation>压缩包中没有图；请解压并打开嵌套的压缩包 %1</translation>
    </message>
    <message>
        <source>the archive entry cannot be extracted: %1</source>
        <translation>无法解压压缩包中的条目：%1</translation>
    </message>
    <message>
        <source>expected CSV text, got an Excel workbook or a zip archive; save the sheet as CSV</source>
        <translation>应为 CSV 文本，实际为 Excel 工作簿或 zip 压缩包；请将工作表另存为 CSV</translation>
    </message>
    <message>
        <source>expected a header with the column Op Type, delimited by commas, semicolons or tabs</source>
        <translation>应有包含 Op Type 列的表头，以逗号、分号或制表符分隔</translation>
    </message>
    <message>
        <source>a compressed CANN dump file cannot be read; decompress it first</source>
        <translation>无法读取压缩的 CANN dump 文件；请先解压</translation>
    </message>
    <message>
        <source>the DOT graph exceeds the limit of %1 edges: got %2 up to this line</source>
        <translation>DOT 图超过 %1 条边的上限：到此行已有 %2 条</translation>
    </message>
    <message>
        <source>dnnl_sgemm failed with status %1</source>
        <translation>dnnl_sgemm 失败，状态为 %1</translation>
    </message>
    <message>
        <source>the C library cannot convert %1 text</source>
        <translation>C 库无法转换 %1 文本</translation>
    </message>
    <message>
        <source>invalid %1 text at byte offset %2</source>
        <translation>字节偏移 %2 处的 %1 文本无效</translation>
    </message>
    <message>
        <source>expected UTF-8 text, got UTF-16 without a byte-order mark; save the file as UTF-8</source>
        <translation>应为 UTF-8 文本，实际为不带字节顺序标记的 UTF-16；请将文件另存为 UTF-8</translation>
    </message>
    <message>
        <source>Open directory…</source>
        <translation>打开目录…</translation>
    </message>
    <message>
        <source>Save project…</source>
        <translation>保存项目…</translation>
    </message>
    <message>
        <source>Add bookmark…</source>
        <translation>添加书签…</translation>
    </message>
    <message>
        <source>Entire graph</source>
        <translation>整图</translation>
    </message>
    <message>
        <source>Collapse large graphs</source>
        <translation>折叠大图</translation>
    </message>
    <message>
        <source>Reset collapsed groups</source>
        <translation>恢复初始折叠</translation>
    </message>
    <message>
        <source>Draw long edges as stubs</source>
        <translation>将长边画成短线</translation>
    </message>
    <message>
        <source>Show all nodes</source>
        <translation>显示所有节点</translation>
    </message>
    <message>
        <source>Show all matches</source>
        <translation>显示全部匹配</translation>
    </message>
    <message>
        <source>Add a directory…</source>
        <translation>添加目录…</translation>
    </message>
    <message>
        <source>Seed for generated inputs…</source>
        <translation>自动生成输入的随机种子…</translation>
    </message>
    <message>
        <source>Set the loss scale…</source>
        <translation>设置损失缩放值…</translation>
    </message>
    <message>
        <source>&amp;Analyze</source>
        <translation>分析(&amp;A)</translation>
    </message>
    <message>
        <source>Bisect numerical changes</source>
        <translation>二分定位数值变化</translation>
    </message>
    <message>
        <source>Conversion costs</source>
        <translation>转换的开销</translation>
    </message>
    <message>
        <source>Call tree</source>
        <translation>调用树</translation>
    </message>
    <message>
        <source>Graph Engine fusion results</source>
        <translation>Graph Engine 融合结果</translation>
    </message>
    <message>
        <source>Show neighbors or expand</source>
        <translation>显示相邻节点或展开</translation>
    </message>
    <message>
        <source>Collapse the enclosing cell</source>
        <translation>折叠所在 Cell</translation>
    </message>
    <message>
        <source>Show Python source</source>
        <translation>显示 Python 源码</translation>
    </message>
    <message>
        <source>Focus on this node</source>
        <translation>聚焦于此节点</translation>
    </message>
    <message>
        <source>Copy name</source>
        <translation>复制名称</translation>
    </message>
    <message>
        <source>Select the run to compare with</source>
        <translation>选择用于比较的运行记录</translation>
    </message>
    <message>
        <source>the graph has no predecessor; specify a second graph to compare with</source>
        <translation>该图没有前一步；请再指定一张图与之比较</translation>
    </message>
    <message>
        <source>Analyze ▸ Bisect numerical changes simulates the steps on the same inputs and compares their results.</source>
        <translation>“分析 ▸ 二分定位数值变化”会用相同的输入仿真各步骤，并比较结果。</translation>
    </message>
    <message>
        <source>skipped: %1</source>
        <translation>已跳过：%1</translation>
    </message>
    <message>
        <source>Ctrl+B bookmarks this step or the selected node, with a note. Delete removes a bookmark.</source>
        <translation>按 Ctrl+B 为此步骤或所选节点添加书签和备注。按 Delete 删除书签。</translation>
    </message>
    <message>
        <source>cannot run the what-if: the origin step no longer exists</source>
        <translation>无法运行假设分析：起始步骤已不存在</translation>
    </message>
    <message>
        <source>No command matches all of these words.</source>
        <translation>没有同时包含这些词的命令。</translation>
    </message>
    <message>
        <source>The tensors match within msprobe&apos;s thresholds.</source>
        <translation>两个张量在 msprobe 的阈值内一致。</translation>
    </message>
    <message>
        <source>The tensors differ.</source>
        <translation>两个张量不一致。</translation>
    </message>
    <message>
        <source>The tensors have NaNs or infinities at different positions.</source>
        <translation>两个张量的 NaN 或无穷大出现在不同位置。</translation>
    </message>
    <message>
        <source>%1 has a missing or invalid kernel_size, stride or dilation</source>
        <translation>%1 的 kernel_size、stride 或 dilation 缺失或无效</translation>
    </message>
    <message>
        <source>the shape of %1 is unknown</source>
        <translation>%1 的形状未知</translation>
    </message>
    <message>
        <source>Lite assigns an empty batch to the second branch.</source>
        <translation>Lite 分给第二个分支的 batch 为空。</translation>
    </message>
    <message>
        <source>This graph has no TransData or Cast nodes. Pass ▸ Lower for Ascend shows those that lowering would insert.</source>
        <translation>此图没有 TransData 和 Cast 节点。“Pass ▸ 按昇腾后端编译”可显示会插入哪些。</translation>
    </message>
    <message>
        <source>unpacking %1 requires the host shape; specify it with --shape</source>
        <translation>从 %1 还原需要主机侧形状；请用 --shape 指定</translation>
    </message>
    <message>
        <source>shape mismatch: expected (%4) for host shape (%3) in format %2, got (%1)</source>
        <translation>形状不符：主机侧形状 (%3) 在 %2 格式下应为 (%4)，实际为 (%1)</translation>
    </message>
    <message>
        <source>format %1 is unknown, or incompatible with shape (%2) and the format parameters</source>
        <translation>格式 %1 未知，或与形状 (%2) 及格式参数不兼容</translation>
    </message>
    <message>
        <source>Simulate ▸ Tensor dump attaches a device&apos;s dumped tensors to the nodes of this step.</source>
        <translation>“仿真 ▸ 张量 Dump”可将设备 Dump 的张量关联到此步骤的节点。</translation>
    </message>
    <message>
        <source>Export the diagram</source>
        <translation>导出图像</translation>
    </message>
    <message>
        <source>Only the graph after the step is drawn.</source>
        <translation>只绘制了变化后的图。</translation>
    </message>
    <message>
        <source>The kernels in execution order. A full bar is at the dtype&apos;s limit; an empty bar is 16 powers of two below it. Click to select a kernel.</source>
        <translation>按执行顺序排列的内核。柱满表示达到其数据类型的上限，柱空表示比上限低 16 个二进制数量级。单击可选择内核。</translation>
    </message>
    <message>
        <source>No node of this step has a fusion id. The Ascend backend assigns fusion ids in the passes of ub_fusion_pm.</source>
        <translation>此步骤中没有带融合 ID 的节点。昇腾后端在 ub_fusion_pm 的各 Pass 中分配融合 ID。</translation>
    </message>
    <message>
        <source>no fusion_result.json found</source>
        <translation>未找到 fusion_result.json</translation>
    </message>
    <message>
        <source>further diagnostics are omitted</source>
        <translation>其余诊断信息已省略</translation>
    </message>
    <message>
        <source>Graph Engine writes fusion_result.json to the working directory. Copy it to the dump directory to see it here.</source>
        <translation>Graph Engine 会将 fusion_result.json 写入工作目录。把它复制到 Dump 目录即可在此查看。</translation>
    </message>
    <message>
        <source>invalid graph-kernel flag: expected --key=value, got %1</source>
        <translation>图算融合选项无效：应为 --key=value，实际为 %1</translation>
    </message>
    <message>
        <source>the level, the device and the pass lists enable the pass</source>
        <translation>级别、设备和 Pass 列表均允许启用此 Pass</translation>
    </message>
    <message>
        <source>%1 is empty or contains %2</source>
        <translation>%1 为空或包含 %2</translation>
    </message>
    <message>
        <source>%1 is %2, which does not contain %3</source>
        <translation>%1 为 %2，其中不含 %3</translation>
    </message>
    <message>
        <source>%1 contains none of %2</source>
        <translation>%1 不含 %2 中的任何一个</translation>
    </message>
    <message>
        <source>Magnitudes by power of two, with counts on a log scale. Values in the red zones underflow or overflow in float16.</source>
        <translation>按 2 的幂统计数值大小，计数采用对数刻度。红色区域内的值在 float16 下会下溢或上溢。</translation>
    </message>
    <message>
        <source>The node is a gradient of %1.</source>
        <translation>该节点是 %1 的梯度。</translation>
    </message>
    <message>
        <source>missing operand %1</source>
        <translation>缺少输入 %1</translation>
    </message>
    <message>
        <source>missing operand or attribute %1</source>
        <translation>缺少输入或属性 %1</translation>
    </message>
    <message>
        <source>unsupported value for %1: %2</source>
        <translation>%1 的取值不受支持：%2</translation>
    </message>
    <message>
        <source>operand %1 is not an assignable tensor</source>
        <translation>输入 %1 不是可赋值的张量</translation>
    </message>
    <message>
        <source>The cube unit of the 910 does not support float32, so its operands are rounded to float16.</source>
        <translation>910 的 Cube 单元不支持 float32，因此其输入会舍入为 float16。</translation>
    </message>
    <message>
        <source>The operands of a float32 convolution are rounded to HF32, which is assumed to have 11 fraction bits.</source>
        <translation>float32 卷积的输入会舍入为 HF32，此处假定其尾数为 11 位。</translation>
    </message>
    <message>
        <source>operator %1 is not supported by the simulator</source>
        <translation>仿真器不支持算子 %1</translation>
    </message>
    <message>
        <source>the members of the FusionOp are unknown; open the run that includes the step before the fusion</source>
        <translation>FusionOp 的成员未知；请打开包含融合前步骤的运行记录</translation>
    </message>
    <message>
        <source>a member of the FusionOp has no output %1</source>
        <translation>FusionOp 的某个成员没有输出 %1</translation>
    </message>
    <message>
        <source>invalid entry in &quot;forms&quot;: expected &quot;inputs -&gt; outputs&quot;, got &quot;%1&quot;</source>
        <translation>“forms”中的条目无效：应为“inputs -&gt; outputs”，实际为“%1”</translation>
    </message>
    <message>
        <source>invalid JSON: %1</source>
        <translation>JSON 无效：%1</translation>
    </message>
    <message>
        <source>shape manipulation</source>
        <translation>形状变换</translation>
    </message>
    <message>
        <source>collapsed</source>
        <translation>已折叠</translation>
    </message>
    <message>
        <source>control dependency</source>
        <translation>控制依赖</translation>
    </message>
    <message>
        <source>hidden neighbors</source>
        <translation>有未显示的相邻节点</translation>
    </message>
    <message>
        <source>This is the pipeline of MindSpore 1.3 to 1.5. A modified pipeline is compared with the first lowering of this graph.</source>
        <translation>此流水线对应 MindSpore 1.3 至 1.5。改动后的流水线会与此图的首次后端编译比较。</translation>
    </message>
    <message>
        <source>This step&apos;s pass is not built in, so only its diff patterns are available. Pass ▸ Run pass runs a built-in pass on this graph.</source>
        <translation>此步骤的 Pass 未内置，因此只能显示其差异模式。“Pass ▸ 运行 Pass”可在此图上运行内置 Pass。</translation>
    </message>
    <message>
        <source>the graph needs %1 MiB, which exceeds the memory budget of %2 MiB</source>
        <translation>图需要 %1 MiB，超出内存预算 %2 MiB</translation>
    </message>
    <message>
        <source>the file contains no graph</source>
        <translation>文件中没有图</translation>
    </message>
    <message>
        <source>Open a dump directory</source>
        <translation>打开 Dump 目录</translation>
    </message>
    <message>
        <source>invalid value for option %1: expected one of %3, got %2</source>
        <translation>选项 %1 的值无效：应为 %3 之一，实际为 %2</translation>
    </message>
    <message>
        <source>Run &quot;passlens passes NAME&quot; to list the guards and options of a pass.</source>
        <translation>运行“passlens passes NAME”可列出某个 Pass 的检查条件和选项。</translation>
    </message>
    <message>
        <source>all passes are disabled</source>
        <translation>所有 Pass 均已禁用</translation>
    </message>
    <message>
        <source>cannot simulate a truncated file</source>
        <translation>无法仿真被截断的文件</translation>
    </message>
    <message>
        <source>the graph has no parameter named %1</source>
        <translation>图中没有名为 %1 的参数</translation>
    </message>
    <message>
        <source>the graph has no parameter named scale_sense or loss_scale</source>
        <translation>图中没有名为 scale_sense 或 loss_scale 的参数</translation>
    </message>
    <message>
        <source>Every file of this run is a step and was read completely.</source>
        <translation>此运行记录的每个文件都是一个步骤，且均已完整读取。</translation>
    </message>
    <message>
        <source>Note (optional)</source>
        <translation>备注（可选）</translation>
    </message>
    <message>
        <source>the node is inside a fused kernel, which the pass does not traverse</source>
        <translation>该节点位于融合内核内部，此 Pass 不遍历融合内核</translation>
    </message>
    <message>
        <source>another match erased the node before the traversal reached it</source>
        <translation>遍历到达该节点之前，另一处匹配已将其删除</translation>
    </message>
    <message>
        <source>the node is not reachable from the entry graph&apos;s output</source>
        <translation>从入口图的输出无法到达该节点</translation>
    </message>
    <message>
        <source>verification failed after the pass, and the dump has ambiguous operands whose producers were inferred: %1</source>
        <translation>Pass 执行后校验失败，且 Dump 中有输入存在歧义，其来源节点是推断的：%1</translation>
    </message>
    <message>
        <source>verification failed after the pass, which is a bug in PassLens: %1</source>
        <translation>Pass 执行后校验失败，这是 PassLens 的缺陷：%1</translation>
    </message>
    <message>
        <source>a directory or archive cannot be opened together with other paths</source>
        <translation>目录或压缩包不能与其他路径一起打开</translation>
    </message>
    <message>
        <source>Analyze ▸ Compare with another run shows how often each pattern occurs in each run.</source>
        <translation>“分析 ▸ 与另一运行记录比较”可显示各模式在两个运行记录中的出现次数。</translation>
    </message>
    <message>
        <source>the output directory contains other graphs, such as %1; specify another directory</source>
        <translation>输出目录中有其他图，如 %1；请另选一个目录</translation>
    </message>
    <message>
        <source>Type in the search box to see which steps add and remove matching nodes.</source>
        <translation>在搜索框中输入内容，即可查看哪些步骤新增或删除了命中的节点。</translation>
    </message>
    <message>
        <source>No step contains a matching node.</source>
        <translation>所有步骤中都没有匹配的节点。</translation>
    </message>
    <message>
        <source>invalid operand: expected a tensor or a tuple of numbers</source>
        <translation>输入无效：应为张量或数值元组</translation>
    </message>
    <message>
        <source>No node of this step matches. Ctrl+Shift+F searches all steps.</source>
        <translation>此步骤中没有符合条件的节点。按 Ctrl+Shift+F 可搜索所有步骤。</translation>
    </message>
    <message>
        <source>Simulate runs this step&apos;s graph. Inputs that you do not provide are generated.</source>
        <translation>“仿真”会运行此步骤的图。未给定的输入将自动生成。</translation>
    </message>
    <message>
        <source>propagated</source>
        <translation>传播</translation>
    </message>
    <message>
        <source>Generated inputs: %1</source>
        <translation>自动生成的输入：%1</translation>
    </message>
    <message>
        <source>cannot simulate a single match; press M to show the entire step</source>
        <translation>无法仿真单处匹配；按 M 可显示完整的步骤</translation>
    </message>
    <message>
        <source>the graph does not contain the requested parameter</source>
        <translation>图中没有所需的参数</translation>
    </message>
    <message>
        <source>expected a number, got &quot;%1&quot;</source>
        <translation>应为数字，实际为“%1”</translation>
    </message>
    <message>
        <source>Fill value for all elements</source>
        <translation>所有元素的填充值</translation>
    </message>
    <message>
        <source>Select a node to see its Python source.</source>
        <translation>选择一个节点，查看其 Python 源码。</translation>
    </message>
    <message>
        <source>Locate %1</source>
        <translation>定位 %1</translation>
    </message>
    <message>
        <source>compared with %1</source>
        <translation>对比 %1</translation>
    </message>
    <message>
        <source>Rendering</source>
        <translation>正在绘制</translation>
    </message>
    <message>
        <source>corrupt</source>
        <translation>已损坏</translation>
    </message>
    <message>
        <source>This step has no predecessor.</source>
        <translation>此步骤之前没有其他步骤。</translation>
    </message>
    <message>
        <source>indices %1 to %2 are out of range for axis %3 of shape (%4)</source>
        <translation>索引 %1 到 %2 超出形状 (%4) 的轴 %3 的范围</translation>
    </message>
    <message>
        <source>(%1) is not a permutation of the axes of shape (%2)</source>
        <translation>(%1) 不是形状 (%2) 各轴的排列</translation>
    </message>
    <message>
        <source>axis %2 is out of range for shape (%1)</source>
        <translation>轴 %2 超出形状 (%1) 的范围</translation>
    </message>
    <message>
        <source>element index %2 is out of range for shape (%1)</source>
        <translation>元素索引 %2 超出形状 (%1) 的范围</translation>
    </message>
    <message>
        <source>no tensor dump found</source>
        <translation>未找到张量 Dump</translation>
    </message>
    <message>
        <source>the tensor dump matches no node of the graph; use the final graph of the same run</source>
        <translation>张量 Dump 与图中任何节点都不对应；请使用同一运行记录的最终图</translation>
    </message>
    <message>
        <source>Values</source>
        <translation>数值</translation>
    </message>
    <message>
        <source>The device dumped only the statistics of this tensor. %1</source>
        <translation>设备只 Dump 了此张量的统计值。%1</translation>
    </message>
    <message>
        <source>%1, generated</source>
        <translation>%1，自动生成</translation>
    </message>
    <message>
        <source>The device shape in the dump does not match the format %1</source>
        <translation>Dump 中的设备侧形状与格式 %1 不符</translation>
    </message>
    <message>
        <source>File before the step</source>
        <translation>变化前的文件</translation>
    </message>
    <message>
        <source>File after the step</source>
        <translation>变化后的文件</translation>
    </message>
    <message>
        <source>See how each pass of MindSpore&apos;s graph compiler changed your network. Open a dump directory, an archive of one, or graph files, or drop them here.</source>
        <translation>查看 MindSpore 图编译器的每个 Pass 如何改变网络。打开 Dump 目录、其压缩包或图文件，也可以直接拖放到这里。</translation>
    </message>
    <message>
        <source>%1 requires that %2</source>
        <translation>%1 要求：%2</translation>
    </message>
    <message>
        <source>The run has no per-pass backend dumps. Run the network again with MS_DEV_SAVE_GRAPHS=2, and keep the directory verbose_ir_files.</source>
        <translation>该运行记录未包含各后端 Pass 的 Dump。请设置 MS_DEV_SAVE_GRAPHS=2 重新运行网络，并保留 verbose_ir_files 目录。</translation>
    </message>
    <message>
        <source>the file is corrupt or truncated</source>
        <translation>文件已损坏或被截断</translation>
    </message>
    <message>
        <source>the graph uses labels and jumps, which the simulator does not support</source>
        <translation>该图使用了标签和跳转，仿真器不支持</translation>
    </message>
    <message>
        <source>the view contains no kernel to extract</source>
        <translation>视图中没有可提取的内核</translation>
    </message>
    <message>
        <source>an output could not be computed</source>
        <translation>有输出无法计算</translation>
    </message>
    <message>
        <source>The node produces no tensor.</source>
        <translation>该节点不产生张量。</translation>
    </message>
    <message>
        <source>The output is unknown: the simulator does not support the node or one of its dependencies.</source>
        <translation>该输出未知：仿真器不支持该节点或它所依赖的节点。</translation>
    </message>
    <message>
        <source>The tensor dump does not contain the elements of this output.</source>
        <translation>张量 Dump 中没有此输出的元素。</translation>
    </message>
    <message>
        <source>the graph is lowered already</source>
        <translation>该图已经过后端编译</translation>
    </message>
    <message>
        <source>cannot lower the graph: %1; use the step validate</source>
        <translation>无法对该图进行后端编译：%1；请使用 validate 步骤</translation>
    </message>
    <message>
        <source>cannot run a pass on a truncated file</source>
        <translation>无法在被截断的文件上运行 Pass</translation>
    </message>
    <message>
        <source>%1 needs device formats, and this graph has none; use select_kernel_after or a later step of an Ascend run</source>
        <translation>%1 需要设备格式，而此图没有；请使用昇腾运行记录中 select_kernel_after 及之后的步骤</translation>
    </message>
    <message>
        <source>%1 has different operands</source>
        <translation>%1 的操作数不同</translation>
    </message>
    <message>
        <source>%1 has type %2 in the dump and %3 in the replay</source>
        <translation>%1 的类型在 Dump 中为 %2，在重放结果中为 %3</translation>
    </message>
    <message>
        <source>%1 has a different kernel</source>
        <translation>%1 的内核不同</translation>
    </message>
    <message>
        <source>%1 has a different value of attribute %2</source>
        <translation>%1 的属性 %2 的值不同</translation>
    </message>
    <message>
        <source>neither run has a pass or pass manager named %1</source>
        <translation>两份运行记录中都没有名为 %1 的 Pass 或 Pass 管理器</translation>
    </message>
    <message>
        <source>no step named %1; &quot;passlens steps&quot; lists the steps</source>
        <translation>没有名为 %1 的步骤；可用“passlens steps”列出各步骤</translation>
    </message>
    <message>
        <source>List only the steps that changed the graph</source>
        <translation>只列出改变了图的步骤</translation>
    </message>
    <message>
        <source>Show the details of one node: </source>
        <translation>显示单个节点的详细信息：</translation>
    </message>
    <message>
        <source>List only the nodes that match a query; for a RUN, the match count of each step</source>
        <translation>只列出与查询匹配的节点；对于 RUN，列出各步骤的匹配数</translation>
    </message>
    <message>
        <source>Show the call tree of the subgraphs, with clones merged</source>
        <translation>显示子图的调用树，克隆图合为一项</translation>
    </message>
    <message>
        <source>All changes with their context (the default for a diff), or the entire graph</source>
        <translation>全部变化及其上下文（比较时的默认值），或整图</translation>
    </message>
    <message>
        <source>Draw only the neighborhood of a node: </source>
        <translation>只绘制某个节点的邻域：</translation>
    </message>
    <message>
        <source>Draw only the Nth rewrite (1-based, in pattern order)</source>
        <translation>只绘制第 N 处改写（按模式顺序，从 1 计起）</translation>
    </message>
    <message>
        <source>Context radius in edges (default 1; 2 with --around)</source>
        <translation>上下文半径，以边数计（默认为 1；使用 --around 时为 2）</translation>
    </message>
    <message>
        <source>Draw before and after side by side instead of merged</source>
        <translation>变化前后并排绘制，不合并</translation>
    </message>
    <message>
        <source>Also draw Load, Depend, UpdateState, tuples and weights as nodes</source>
        <translation>将 Load、Depend、UpdateState、元组和权重也绘制为节点</translation>
    </message>
    <message>
        <source>Do not collapse the scopes of a large graph, and draw long edges in full</source>
        <translation>不折叠大图的作用域，并完整绘制长边</translation>
    </message>
    <message>
        <source>Expand the groups that contain a node: </source>
        <translation>展开包含某个节点的分组：</translation>
    </message>
    <message>
        <source>Draw only this phase of the entire graph</source>
        <translation>只绘制整图的这一阶段</translation>
    </message>
    <message>
        <source>PNG scale factor (default 2; 1 above 100 megapixels)</source>
        <translation>PNG 缩放系数（默认为 2；超过 1 亿像素时为 1）</translation>
    </message>
    <message>
        <source>Show the details of one pass</source>
        <translation>显示单个 Pass 的详细信息</translation>
    </message>
    <message>
        <source>Pass selection</source>
        <translation>Pass 选择</translation>
    </message>
    <message>
        <source>Disable a pass, a stage or a pass manager, and compare with the default pipeline</source>
        <translation>禁用某个 Pass、阶段或 Pass 管理器，并与默认流水线比较</translation>
    </message>
    <message>
        <source>The output directory, which can be opened as a run</source>
        <translation>输出目录，可作为运行记录打开</translation>
    </message>
    <message>
        <source>Check only this node, regardless of its operator: </source>
        <translation>只检查此节点，不论其算子类型：</translation>
    </message>
    <message>
        <source>The step that contains the node (default: last)</source>
        <translation>节点所在的步骤（默认为最后一步）</translation>
    </message>
    <message>
        <source>Replace the source path prefix FROM with the local prefix TO</source>
        <translation>将源码路径前缀 FROM 替换为本机前缀 TO</translation>
    </message>
    <message>
        <source>A directory of &lt;parameter&gt;.npy files, a tensor dump, or a .npy, .npz or .ckpt file</source>
        <translation>存放 &lt;parameter&gt;.npy 的目录、张量 Dump，或 .npy、.npz、.ckpt 文件</translation>
    </message>
    <message>
        <source>Random seed for generated inputs and for dropout</source>
        <translation>用于生成输入和 Dropout 的随机种子</translation>
    </message>
    <message>
        <source>Set every element of PARAMETER to VALUE</source>
        <translation>将 PARAMETER 的所有元素设为 VALUE</translation>
    </message>
    <message>
        <source>Memory limit in MiB; a graph that needs more is rejected</source>
        <translation>内存上限（MiB）；所需内存更多的图会被拒绝</translation>
    </message>
    <message>
        <source>A RUN, RUN@STEP (that step and its ancestors), or several graphs</source>
        <translation>一个 RUN、RUN@STEP（该步及其之前的各步骤），或多张图</translation>
    </message>
    <message>
        <source>Do not search for steps that change only the rounding</source>
        <translation>不查找只改变舍入误差的步骤</translation>
    </message>
    <message>
        <source>The output directory for the outputs and the updated weights</source>
        <translation>用于写入输出和更新后权重的目录</translation>
    </message>
    <message>
        <source>Keep the outputs of this node in float32</source>
        <translation>将此节点的输出保持为 float32</translation>
    </message>
    <message>
        <source>Number of repetitions, for timing</source>
        <translation>重复次数，用于计时</translation>
    </message>
    <message>
        <source>Maximum number of subgraph calls (default 100000)</source>
        <translation>子图调用次数上限（默认为 100000）</translation>
    </message>
    <message>
        <source>A fusion_result.json, or a RUN that contains such files</source>
        <translation>fusion_result.json，或含有此类文件的 RUN</translation>
    </message>
    <message>
        <source>The source format, such as DefaultFormat</source>
        <translation>源格式，如 DefaultFormat</translation>
    </message>
    <message>
        <source>The target format, such as NC1HWC0</source>
        <translation>目标格式，如 NC1HWC0</translation>
    </message>
    <message>
        <source>The reference .npy file</source>
        <translation>作为标杆的 .npy 文件</translation>
    </message>
    <message>
        <source>Export a diagram of a graph or a diff</source>
        <translation>导出图或差异的示意图</translation>
    </message>
    <message>
        <source>Show the passes that created and changed a node, and its source line</source>
        <translation>显示创建和修改节点的 Pass，以及节点的源码行</translation>
    </message>
    <message>
        <source>Explain why each candidate of a pass matches or fails to match</source>
        <translation>逐一说明 Pass 的候选节点为何匹配或不匹配</translation>
    </message>
    <message>
        <source>What to open in the window: a RUN, a GRAPH, several graph files, or a project file</source>
        <translation>要在窗口中打开的内容：RUN、GRAPH、多个图文件，或项目文件</translation>
    </message>
    <message>
        <source>Layout coordinates</source>
        <translation>布局坐标</translation>
    </message>
    <message>
        <source>Runnable text IR</source>
        <translation>可运行的文本 IR</translation>
    </message>
    <message>
        <source>unsupported file extension: expected one of %1</source>
        <translation>不支持的文件扩展名：应为 %1 之一</translation>
    </message>
    <message>
        <source>other patterns: %1</source>
        <translation>另有 %1 种模式</translation>
    </message>
    <message>
        <source>Steps: %1. Steps that changed the graph: %2. Generated by PassLens %3.</source>
        <translation>步骤：%1。其中改变了图的：%2。由 PassLens %3 生成。</translation>
    </message>
    <message>
        <source>an image of %1 × %2 pixels is too large; export a smaller part of the graph, or use SVG or PDF</source>
        <translation>%1 × %2 像素的图像过大；请导出图的较小部分，或使用 SVG 或 PDF</translation>
    </message>
    <message>
        <source>device mismatch</source>
        <translation>设备侧不一致</translation>
    </message>
    <message>
        <source>persists to the last step</source>
        <translation>保留到最后一个步骤</translation>
    </message>
    <message>
        <source>removed by %1</source>
        <translation>被 %1 移除</translation>
    </message>
    <message>
        <source>created by %1</source>
        <translation>由 %1 生成</translation>
    </message>
    <message>
        <source>assigned fusion id %1</source>
        <translation>获得融合 ID %1</translation>
    </message>
    <message>
        <source>depends on an assumption</source>
        <translation>基于假设</translation>
    </message>
    <message>
        <source>miscompiled by a MindSpore release</source>
        <translation>某个 MindSpore 版本在此处编译有误</translation>
    </message>
    <message>
        <source>produces incorrect values</source>
        <translation>会算出错误的值</translation>
    </message>
    <message>
        <source>propagates overflow</source>
        <translation>传播溢出</translation>
    </message>
    <message>
        <source>%1 was not found on this machine. Showing the lines quoted in the dump.</source>
        <translation>本机上没有 %1。以下是 Dump 中引用的代码行。</translation>
    </message>
    <message>
        <source>%1 has changed since the dump was written.</source>
        <translation>%1 在生成 Dump 之后已被修改。</translation>
    </message>
    <message>
        <source>current step</source>
        <translation>当前步骤</translation>
    </message>
    <message>
        <source>Full history</source>
        <translation>完整历史</translation>
    </message>
    <message>
        <source>Neighborhood of %1</source>
        <translation>%1 的邻域</translation>
    </message>
    <message>
        <source>The entire graph</source>
        <translation>整图</translation>
    </message>
    <message>
        <source>%1 in total</source>
        <translation>共 %1 项</translation>
    </message>
    <message>
        <source>System default</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>cannot open the window: no display found; &quot;passlens --help&quot; lists the commands, which need no display</source>
        <translation>无法打开窗口：未找到显示环境；“passlens --help”可列出各命令，它们无需显示环境</translation>
    </message>
    <message>
        <source>invalid project file: expected at least one entry in &quot;paths&quot;, got none</source>
        <translation>项目文件无效：“paths”应至少有一项，实际为空</translation>
    </message>
    <message>
        <source>unknown device %1</source>
        <translation>未知设备 %1</translation>
    </message>
    <message>
        <source>the project file was saved by a later release of PassLens</source>
        <translation>该项目文件由更高版本的 PassLens 保存</translation>
    </message>
    <message>
        <source>invalid project file: %1</source>
        <translation>项目文件无效：%1</translation>
    </message>
    <message>
        <source>contains %1</source>
        <translation>已有 %1</translation>
    </message>
    <message>
        <source>created %1</source>
        <translation>创建了 %1</translation>
    </message>
    <message>
        <source>created %1 from %2</source>
        <translation>由 %2 创建了 %1</translation>
    </message>
    <message>
        <source>No step could be compared.</source>
        <translation>没有可比较的步骤。</translation>
    </message>
    <message>
        <source>No step changes the results beyond rounding. Steps compared: %1</source>
        <translation>除舍入误差外，没有步骤改变结果。已比较的步骤：%1</translation>
    </message>
    <message>
        <source>The runs match in all %1 passes</source>
        <translation>两份运行记录在全部 %1 个 Pass 上一致</translation>
    </message>
    <message>
        <source>%1: expected shape (%3), got (%2)</source>
        <translation>%1：形状应为 (%3)，实际为 (%2)</translation>
    </message>
    <message>
        <source>%1 has NaNs or infinities at different positions</source>
        <translation>%1 的 NaN 或无穷大出现在不同位置</translation>
    </message>
    <message>
        <source>changes the rounding by up to %1, and introduces an overflow</source>
        <translation>使舍入误差变化至多 %1，并引入溢出</translation>
    </message>
    <message>
        <source>changes the rounding by up to %1</source>
        <translation>使舍入误差变化至多 %1</translation>
    </message>
    <message>
        <source>writes back the output of %1</source>
        <translation>写回 %1 的输出</translation>
    </message>
    <message>
        <source>explicit in the network, from %1 to %2</source>
        <translation>网络中显式指定，从 %1 到 %2</translation>
    </message>
    <message>
        <source>depends on assumed formats</source>
        <translation>基于假定的格式</translation>
    </message>
    <message>
        <source>The device recorded an overflow that matches no node of this graph</source>
        <translation>设备记录了溢出，但与此图的任何节点都不对应</translation>
    </message>
    <message>
        <source>The device recorded no overflow. Tensors matched to a node: %1 of %2</source>
        <translation>设备未记录到溢出。有对应节点的张量：%1 个，共 %2 个</translation>
    </message>
    <message>
        <source>Nothing to compare: no kernel has both its inputs and its output in the dump</source>
        <translation>无法比较：Dump 中没有输入和输出都齐全的内核</translation>
    </message>
    <message>
        <source>The device matches the simulator. Outputs compared: %1; skipped: %2</source>
        <translation>设备与仿真器一致。已比较的输出：%1；已跳过：%2</translation>
    </message>
    <message>
        <source>min</source>
        <translation>最小值</translation>
    </message>
    <message>
        <source>max</source>
        <translation>最大值</translation>
    </message>
    <message>
        <source>non-finite</source>
        <translation>非有限值</translation>
    </message>
    <message>
        <source>matched (match %1)</source>
        <translation>已匹配（第 %1 处）</translation>
    </message>
    <message>
        <source>Miscompile: %1</source>
        <translation>错误编译：%1</translation>
    </message>
    <message>
        <source>%1 This result is correct.</source>
        <translation>%1此处的结果是正确的。</translation>
    </message>
    <message>
        <source>From an earlier run (%1)</source>
        <translation>来自先前的运行（%1）</translation>
    </message>
    <message>
        <source>No kernel causes an overflow, but an input or a constant contains Inf or NaN</source>
        <translation>没有内核引发溢出，但某个输入或常量含有 Inf 或 NaN</translation>
    </message>
    <message>
        <source>%1: cosine %2, relative distance %3, max error %4</source>
        <translation>%1：余弦相似度 %2，相对距离 %3，最大误差 %4</translation>
    </message>
    <message>
        <source>external weights rejected: %1 is outside the model&apos;s directory</source>
        <translation>已拒绝外部权重：%1 位于模型目录之外</translation>
    </message>
    <message>
        <source>invalid .npy file: the NumPy signature is missing</source>
        <translation>无效的 .npy 文件：缺少 NumPy 文件签名</translation>
    </message>
    <message>
        <source>unsupported dtype: expected a MindSpore numeric type, got %1</source>
        <translation>不支持的数据类型：应为 MindSpore 的数值类型，实际为 %1</translation>
    </message>
    <message>
        <source>invalid shape in the .npy header: expected a tuple of integers</source>
        <translation>.npy 文件头中的形状无效：应为整数元组</translation>
    </message>
    <message>
        <source>data size mismatch: expected the data of shape (%2), got %1 bytes</source>
        <translation>数据大小不符：应为形状 (%2) 的数据，实际为 %1 字节</translation>
    </message>
    <message>
        <source>invalid or truncated checkpoint file</source>
        <translation>Checkpoint 文件无效或被截断</translation>
    </message>
    <message>
        <source>the CANN dump file contains no output tensor</source>
        <translation>CANN Dump 文件中没有输出张量</translation>
    </message>
    <message>
        <source>unsupported input: expected a directory of .npy files, or a .npy, .npz or .ckpt file</source>
        <translation>不支持的输入：应为存放 .npy 文件的目录，或 .npy、.npz、.ckpt 文件</translation>
    </message>
    <message>
        <source>too many connected nodes for the dot layout: expected at most %1, got %2; use the layered layout</source>
        <translation>相连节点过多，无法使用 dot 布局：最多支持 %1 个，实际为 %2 个；请使用分层布局（layered）</translation>
    </message>
    <message>
        <source>the query has unbalanced parentheses or quotes</source>
        <translation>查询中的括号或引号不配对</translation>
    </message>
    <message>
        <source>the pattern exceeds the maximum nesting depth of %1</source>
        <translation>模式超过最大嵌套深度 %1</translation>
    </message>
    <message>
        <source>unexpected text after the closing parenthesis in &quot;%1&quot;</source>
        <translation>“%1”的右括号之后有多余内容</translation>
    </message>
    <message>
        <source>no node is named %1</source>
        <translation>没有名为 %1 的节点</translation>
    </message>
    <message>
        <source>ambiguous node name %2: expected 1 match, got %1, such as %3</source>
        <translation>节点名 %2 有歧义：应匹配 1 个节点，实际匹配 %1 个，如 %3</translation>
    </message>
    <message>
        <source>%1 is an executable kernel</source>
        <translation>%1 是实际执行的内核</translation>
    </message>
    <message>
        <source>%1 uses %2 across the boundary of a fused kernel</source>
        <translation>%1 跨越融合内核的边界使用 %2</translation>
    </message>
    <message>
        <source>%1: tuple index %2 is out of range for %3</source>
        <translation>%1：元组索引 %2 超出 %3 的范围</translation>
    </message>
    <message>
        <source>%1 calls a graph that has no return node</source>
        <translation>%1 调用的图没有返回节点</translation>
    </message>
    <message>
        <source>%1: expected %3 inputs for the callee&apos;s parameters, got %2</source>
        <translation>%1：被调用图需要 %3 个输入，实际为 %2 个</translation>
    </message>
    <message>
        <source>the kernel signature of %1 has more inputs than the call</source>
        <translation>%1 的内核签名的输入个数多于该调用</translation>
    </message>
    <message>
        <source>out of memory</source>
        <translation>内存不足</translation>
    </message>
    <message>
        <source>Graph Engine fusion statistics</source>
        <translation>Graph Engine 的融合统计</translation>
    </message>
    <message>
        <source>the steps are read from %1 files; this alternate format can be opened separately</source>
        <translation>步骤读取自 %1 文件；此备选格式的文件可单独打开</translation>
    </message>
    <message>
        <source>cannot open the path: %1</source>
        <translation>无法打开该路径：%1</translation>
    </message>
    <message>
        <source>no MindSpore IR dump found; set save_graphs=2 to generate one</source>
        <translation>未找到 MindSpore IR Dump；设置 save_graphs=2 即可生成</translation>
    </message>
    <message>
        <source>the node is the graph&apos;s Return</source>
        <translation>该节点是图的 Return</translation>
    </message>
    <message>
        <source>the node is not Return</source>
        <translation>该节点不是 Return</translation>
    </message>
    <message>
        <source>the node is a ReluGradV2; from release 2.2 also a Relu, PRelu, LeakyRelu or Add</source>
        <translation>该节点是 ReluGradV2；自 2.2 版本起也可以是 Relu、PRelu、LeakyRelu 或 Add</translation>
    </message>
    <message>
        <source>Dumps do not record fusion types; the fusion type is assumed to be ElemWise or Broadcast.</source>
        <translation>Dump 不记录融合类型；此处假定为 ElemWise 或 Broadcast。</translation>
    </message>
    <message>
        <source>the input of a ReluGradV2 is not Float32</source>
        <translation>ReluGradV2 的输入不是 Float32</translation>
    </message>
    <message>
        <source>Assigns one fusion id to a Conv2DBackpropInput and the ReluGradV2 that consumes it.</source>
        <translation>为 Conv2DBackpropInput 和使用其结果的 ReluGradV2 分配同一个融合 ID。</translation>
    </message>
    <message>
        <source>the members read %1 twice, which release 1.3 cannot fuse</source>
        <translation>成员两次读取 %1，1.3 版本无法构建这种融合</translation>
    </message>
    <message>
        <source>the group&apos;s other members were reassigned to other groups</source>
        <translation>该融合组的其他成员已被分配到别的融合组</translation>
    </message>
    <message>
        <source>the group&apos;s results have no users</source>
        <translation>融合组的结果没有使用者</translation>
    </message>
    <message>
        <source>the node is not the last member of its group</source>
        <translation>该节点不是所在融合组的最后一个成员</translation>
    </message>
    <message>
        <source>the node is the last member of its group</source>
        <translation>该节点是所在融合组的最后一个成员</translation>
    </message>
    <message>
        <source>the members read no external value twice</source>
        <translation>成员不会两次读取同一个外部值</translation>
    </message>
    <message>
        <source>the group has at least two members and one result</source>
        <translation>融合组至少有两个成员和一个结果</translation>
    </message>
    <message>
        <source>Replaces each fusion group with one FusionOp, and erases the fusion ids.</source>
        <translation>将每个融合组替换为一个 FusionOp，并清除融合 ID。</translation>
    </message>
    <message>
        <source>requirement not met: %1</source>
        <translation>不满足要求：%1</translation>
    </message>
    <message>
        <source>the node has two results</source>
        <translation>该节点有两个结果</translation>
    </message>
    <message>
        <source>an input of %1 is not a kernel</source>
        <translation>%1 的某个输入不是内核</translation>
    </message>
    <message>
        <source>neither %1 nor %2 is an ungrouped Conv2DBackpropInput</source>
        <translation>%1 和 %2 都不是未分组的 Conv2DBackpropInput</translation>
    </message>
    <message>
        <source>the node has one or two inputs</source>
        <translation>该节点有一个或两个输入</translation>
    </message>
    <message>
        <source>input 2 of that producer, or else input 1, is an ungrouped Conv2DBackpropInput</source>
        <translation>该生产者的输入 2（否则为输入 1）是未分组的 Conv2DBackpropInput</translation>
    </message>
    <message>
        <source>Groups a Conv2D with the BNTrainingReduce of its BatchNorm.</source>
        <translation>将 Conv2D 与其 BatchNorm 的 BNTrainingReduce 编为一组。</translation>
    </message>
    <message>
        <source>the node is not a ReLUV2</source>
        <translation>该节点不是 ReLUV2</translation>
    </message>
    <message>
        <source>Groups a depthwise convolution with an element-wise neighbor.</source>
        <translation>将深度卷积与相邻的逐元素内核编为一组。</translation>
    </message>
    <message>
        <source>input 1 is a DepthwiseConv2dNative, or a ReLU or ReLUV2 if the node itself is a DepthwiseConv2dNative</source>
        <translation>输入 1 是 DepthwiseConv2dNative；若该节点自身即为该算子，则输入 1 是 ReLU 或 ReLUV2</translation>
    </message>
    <message>
        <source>Groups a MatMul or BatchMatMul with the ConfusionTransposeD after it.</source>
        <translation>将 MatMul 或 BatchMatMul 与其后的 ConfusionTransposeD 编为一组。</translation>
    </message>
    <message>
        <source>Groups a BatchMatMul with the FusedMulAdd that has it as its second input.</source>
        <translation>将 BatchMatMul 与以它为第二个输入的 FusedMulAdd 编为一组。</translation>
    </message>
    <message>
        <source>%1 is &quot;%2&quot;, which does not contain %3</source>
        <translation>%1 为“%2”，其中不含 %3</translation>
    </message>
    <message>
        <source>OFF, off or 0 disables all buffer fusion; from release 2.0</source>
        <translation>设为 OFF、off 或 0 将关闭所有 UB 融合；自 2.0 版本起</translation>
    </message>
    <message>
        <source>the graph has no return value</source>
        <translation>图没有返回值</translation>
    </message>
    <message>
        <source>The vendor&apos;s list of enabled passes: ALL, or codes such as 3:17</source>
        <translation>厂商的已启用 Pass 列表：ALL，或 3:17 之类的编码</translation>
    </message>
    <message>
        <source>Fuses the Adam update of one weight, with weight decay, for one operand order.</source>
        <translation>融合 Adam 对单个权重的更新（带权重衰减），适用于一种输入顺序。</translation>
    </message>
    <message>
        <source>Fuses the Adam update of one weight, for one operand order.</source>
        <translation>融合 Adam 对单个权重的更新，适用于一种输入顺序。</translation>
    </message>
    <message>
        <source>no input depends on an updated moment</source>
        <translation>没有输入依赖更新后的矩估计</translation>
    </message>
    <message>
        <source>the file contains no node names</source>
        <translation>此文件不含节点名称</translation>
    </message>
    <message>
        <source>the full name is %1</source>
        <translation>全名为 %1</translation>
    </message>
    <message>
        <source>the other input is %1</source>
        <translation>另一个输入是 %1</translation>
    </message>
    <message>
        <source>%1 is not a constant</source>
        <translation>%1 不是常量</translation>
    </message>
    <message>
        <source>Fuses the gradient of a scaled softmax, for one operand order.</source>
        <translation>融合带缩放的 Softmax 的梯度，适用于一种输入顺序。</translation>
    </message>
    <message>
        <source>a factor of the product has a single element</source>
        <translation>乘积的某个因子只有一个元素</translation>
    </message>
    <message>
        <source>Makes a ReLU pass a bit mask to its gradient instead of its full result.</source>
        <translation>让 ReLU 向其梯度传递位掩码，而不是完整结果。</translation>
    </message>
    <message>
        <source>Folds a bias into a MatMul as its third operand.</source>
        <translation>将偏置作为第三个输入并入 MatMul。</translation>
    </message>
    <message>
        <source>the weights are loaded in the same state</source>
        <translation>各权重在同一状态下加载</translation>
    </message>
    <message>
        <source>Fuses a Mul and an Add in a scope whose name contains &quot;bert&quot;.</source>
        <translation>融合名称含“bert”的作用域中的 Mul 和 Add。</translation>
    </message>
    <message>
        <source>the Mul&apos;s full name contains bert, and neither adam nor lamb</source>
        <translation>Mul 的全名含有 bert，且不含 adam 和 lamb</translation>
    </message>
    <message>
        <source>the other input is not a TupleGetItem</source>
        <translation>另一个输入不是 TupleGetItem</translation>
    </message>
    <message>
        <source>Fuses a multiplication by a scalar and a two-input AddN.</source>
        <translation>融合标量乘法与双输入的 AddN。</translation>
    </message>
    <message>
        <source>the factor is a constant</source>
        <translation>该因子是常量</translation>
    </message>
    <message>
        <source>Fuses a Square with the ReduceSum that is its only user.</source>
        <translation>将 Square 与其唯一的使用者 ReduceSum 融合。</translation>
    </message>
    <message>
        <source>the node has %1</source>
        <translation>该节点有 %1</translation>
    </message>
    <message>
        <source>the node has more than 63 inputs</source>
        <translation>该节点的输入超过 63 个</translation>
    </message>
    <message>
        <source>Splits an AddN with more than 63 inputs, which changes the rounding order.</source>
        <translation>拆分输入超过 63 个的 AddN，这会改变舍入顺序。</translation>
    </message>
    <message>
        <source>Splits a Concat with more than 63 inputs.</source>
        <translation>拆分输入超过 63 个的 Concat。</translation>
    </message>
    <message>
        <source>Splits a Split with more than 63 outputs.</source>
        <translation>拆分输出超过 63 个的 Split。</translation>
    </message>
    <message>
        <source>the node has more than 63 results</source>
        <translation>该节点的结果超过 63 个</translation>
    </message>
    <message>
        <source>no kernel is selected for the node</source>
        <translation>尚未为该节点选择内核</translation>
    </message>
    <message>
        <source>Keeps each time step of an unrolled LSTM gradient in FRACTAL_NZ.</source>
        <translation>让展开后的 LSTM 梯度在每个时间步都保持 FRACTAL_NZ。</translation>
    </message>
    <message>
        <source>Adds a None placeholder for the missing sequence lengths of DynamicRNN.</source>
        <translation>为 DynamicRNN 缺省的序列长度补上 None 占位符。</translation>
    </message>
    <message>
        <source>Unrolls the gradient of an LSTM layer into a cell, a MatMul and a split for each time step.</source>
        <translation>将 LSTM 层的梯度展开，每个时间步对应一个 LSTM 单元、一个 MatMul 和一次切分。</translation>
    </message>
    <message>
        <source>Removes the reserve operand of BatchNormGrad, and gives it the five results of its kernel.</source>
        <translation>去掉 BatchNormGrad 的 reserve 输入，并使其具有内核的五个结果。</translation>
    </message>
    <message>
        <source>Splits a training BatchNorm into BNTrainingReduce and BNTrainingUpdate.</source>
        <translation>将训练态的 BatchNorm 拆分为 BNTrainingReduce 和 BNTrainingUpdate。</translation>
    </message>
    <message>
        <source>Splits the gradient of a training BatchNorm into the weight gradients and the input gradient.</source>
        <translation>将训练态 BatchNorm 的梯度拆分为权重梯度和输入梯度。</translation>
    </message>
    <message>
        <source>Replaces an inference BatchNorm with BNInfer.</source>
        <translation>将推理态的 BatchNorm 替换为 BNInfer。</translation>
    </message>
    <message>
        <source>Splits the gradient of a LayerNorm into the input gradient and the weight gradients.</source>
        <translation>将 LayerNorm 的梯度拆分为输入梯度和权重梯度。</translation>
    </message>
    <message>
        <source>%1 permutes the host axes, and the fusion would lose the permutation</source>
        <translation>%1 置换了主机侧的轴，融合后该置换会丢失</translation>
    </message>
    <message>
        <source>both nodes have selected kernels</source>
        <translation>两个节点都已选择内核</translation>
    </message>
    <message>
        <source>a single TransData converts from the source format to the target format</source>
        <translation>一个 TransData 即可从源格式转换到目标格式</translation>
    </message>
    <message>
        <source>the file contains no type for the node</source>
        <translation>文件未给出该节点的类型</translation>
    </message>
    <message>
        <source>Selects the formats and device dtypes of each kernel from the kernel table.</source>
        <translation>根据内核表为每个内核选择格式和设备侧数据类型。</translation>
    </message>
    <message>
        <source>Run float32 as float16 if no kernel supports float32</source>
        <translation>没有内核支持 float32 时，降精度为 float16 运行</translation>
    </message>
    <message>
        <source>the node&apos;s type is inferred</source>
        <translation>该节点的类型已推导</translation>
    </message>
    <message>
        <source>unknown row key %1: expected one of %2</source>
        <translation>未知的行键 %1：应为 %2 之一</translation>
    </message>
    <message>
        <source>more of its inputs match the dtype of their producer</source>
        <translation>它有更多输入的数据类型与生产者一致</translation>
    </message>
    <message>
        <source>more of its inputs match the format of their producer</source>
        <translation>它有更多输入的格式与生产者一致</translation>
    </message>
    <message>
        <source>more of its outputs have the host dtype</source>
        <translation>它有更多输出的数据类型与主机侧一致</translation>
    </message>
    <message>
        <source>the scores are equal, and it is listed first</source>
        <translation>得分相同，而它排在前面</translation>
    </message>
    <message>
        <source>Selected as the only candidate: %1</source>
        <translation>作为唯一候选被选中：%1</translation>
    </message>
    <message>
        <source>Selected with the scores %1: %2</source>
        <translation>以得分 %1 被选中：%2</translation>
    </message>
    <message>
        <source>Preferred to %1, with the scores %2, because %3.</source>
        <translation>优于得分为 %2 的 %1，因为%3。</translation>
    </message>
    <message>
        <source>a kernel is selected for the node</source>
        <translation>已为该节点选择内核</translation>
    </message>
    <message>
        <source>the Cast&apos;s only user, or else its producer, has a kernel that performs the conversion</source>
        <translation>Cast 唯一的使用者（否则为其生产者）有能完成该转换的内核</translation>
    </message>
    <message>
        <source>the Cast&apos;s producer and users have no common format</source>
        <translation>Cast 的生产者与使用者没有共同的格式</translation>
    </message>
    <message>
        <source>the Cast is already in %1</source>
        <translation>Cast 已经是 %1</translation>
    </message>
    <message>
        <source>Assigns a Cast the format of its producer or of its users, if that saves a TransData.</source>
        <translation>在能省去 TransData 时，让 Cast 采用其生产者或使用者的格式。</translation>
    </message>
    <message>
        <source>the Cast&apos;s neighbors have a common format that differs from its own</source>
        <translation>Cast 的相邻节点一致采用另一种格式</translation>
    </message>
    <message>
        <source>Merges a Cast into a neighboring kernel. Removing the Cast also removes a rounding step.</source>
        <translation>将 Cast 合并进相邻内核。删除 Cast 时，一次舍入也随之消失。</translation>
    </message>
    <message>
        <source>%1 truncates %2 to %3, and the rewrite would lose the truncation</source>
        <translation>%1 将 %2 截断为 %3，改写后这一截断会丢失</translation>
    </message>
    <message>
        <source>the input is produced by %1</source>
        <translation>输入由 %1 产生</translation>
    </message>
    <message>
        <source>there is a Load between the node and %1</source>
        <translation>该节点与 %1 之间隔着一个 Load</translation>
    </message>
    <message>
        <source>the first conversion is from %1, and the second is to %2</source>
        <translation>第一个转换从 %1 转出，而第二个转为 %2</translation>
    </message>
    <message>
        <source>the nearest producing kernel has the same operator</source>
        <translation>上游最近的内核是同一种算子</translation>
    </message>
    <message>
        <source>the two conversions are inverses</source>
        <translation>两个转换互逆</translation>
    </message>
    <message>
        <source>the first conversion is not a Cast to an integer, unless a release is replayed</source>
        <translation>第一个转换不是转为整数的 Cast，除非是在重放某个版本</translation>
    </message>
    <message>
        <source>the input shape %1 differs from the output shape %2</source>
        <translation>输入形状 %1 与输出形状 %2 不同</translation>
    </message>
    <message>
        <source>no input is an unused conversion</source>
        <translation>没有输入是未被使用的转换节点</translation>
    </message>
    <message>
        <source>Removes a TransData or Cast that inverts the previous one. Removing a Cast also removes its rounding.</source>
        <translation>删除与前一个转换互逆的 TransData 或 Cast。删除 Cast 时，其舍入也随之消失。</translation>
    </message>
    <message>
        <source>Removes a Reshape that inverts the previous one.</source>
        <translation>删除与前一个 Reshape 互逆的 Reshape。</translation>
    </message>
    <message>
        <source>the input and output shapes are equal</source>
        <translation>输入形状与输出形状相同</translation>
    </message>
    <message>
        <source>Bypasses a TransData or Cast that is only used as a control dependency.</source>
        <translation>绕过仅用作控制依赖的 TransData 或 Cast。</translation>
    </message>
    <message>
        <source>an input is a conversion whose value is unused</source>
        <translation>某个输入是转换节点，且其值未被使用</translation>
    </message>
    <message>
        <source>%1 shows that the pass has already run</source>
        <translation>%1 表明此 Pass 已运行过</translation>
    </message>
    <message>
        <source>a port needs a TransData, or the node has several results</source>
        <translation>某个输入或输出需要 TransData，或该节点有多个结果</translation>
    </message>
    <message>
        <source>a port needs a Cast, or the node has several results</source>
        <translation>某个输入或输出需要 Cast，或该节点有多个结果</translation>
    </message>
    <message>
        <source>Inserts a TransData on each kernel input and output that is not in the host format.</source>
        <translation>为内核中不采用主机侧格式的每个输入和输出插入 TransData。</translation>
    </message>
    <message>
        <source>Inserts a Cast on each kernel input and output that does not have the host dtype.</source>
        <translation>为内核中不采用主机侧数据类型的每个输入和输出插入 Cast。</translation>
    </message>
    <message>
        <source>the result&apos;s format or dtype differs from the weight&apos;s, or the node has several results</source>
        <translation>结果的格式或数据类型与权重不同，或该节点有多个结果</translation>
    </message>
    <message>
        <source>the parameters already have the kernel&apos;s formats</source>
        <translation>各参数已采用内核的格式</translation>
    </message>
    <message>
        <source>a parameter&apos;s format differs from the kernel&apos;s</source>
        <translation>某个参数的格式与内核不同</translation>
    </message>
    <message>
        <source>expected split axis 0, got %1</source>
        <translation>切分轴应为 0，实际为 %1</translation>
    </message>
    <message>
        <source>%1 uses the result</source>
        <translation>%1 使用了该结果</translation>
    </message>
    <message>
        <source>the node already has fracz_group</source>
        <translation>该节点已有 fracz_group</translation>
    </message>
    <message>
        <source>Writes the result of an in-place update back to its weight, in the weight&apos;s format and dtype.</source>
        <translation>将原地更新的结果按权重的格式和数据类型写回权重。</translation>
    </message>
    <message>
        <source>Marks a split of the first axis as non_task, because its outputs can alias its input.</source>
        <translation>将沿第一个轴的切分标记为 non_task，因为其输出可以与输入共用内存。</translation>
    </message>
    <message>
        <source>the node splits the first axis</source>
        <translation>该节点沿第一个轴切分</translation>
    </message>
    <message>
        <source>the input is a kernel result with its own memory</source>
        <translation>输入是拥有独立内存的内核结果</translation>
    </message>
    <message>
        <source>all users are AI Core kernels that neither split nor concatenate</source>
        <translation>所有使用者都是既不切分也不拼接的 AI Core 内核</translation>
    </message>
    <message>
        <source>the convolution has several groups and no group layout yet</source>
        <translation>该卷积有多个分组，且尚未按组排布</translation>
    </message>
    <message>
        <source>the node is a TransData with one input</source>
        <translation>该节点是单输入的 TransData</translation>
    </message>
    <message>
        <source>the input is a tensor</source>
        <translation>输入是张量</translation>
    </message>
    <message>
        <source>the kernel converts between the host format and C1HWNCoC0 or FRACTAL_ZN_LSTM; from release 2.0 also FRACTAL_Z with one channel</source>
        <translation>内核在主机侧格式与 C1HWNCoC0 或 FRACTAL_ZN_LSTM 之间转换；自 2.0 版本起还包括单通道的 FRACTAL_Z</translation>
    </message>
    <message>
        <source>the node has no attribute perm</source>
        <translation>该节点没有属性 perm</translation>
    </message>
    <message>
        <source>Release 1.5 drops nop_op here, so a transpose that must not move data would corrupt the weight.</source>
        <translation>1.5 版本在此处丢弃 nop_op，导致本不应搬运数据的转置破坏权重。</translation>
    </message>
    <message>
        <source>Release 1.5.0 replaces both the input format %1 and the output format %2 with DefaultFormat.</source>
        <translation>1.5.0 版本会把输入格式 %1 和输出格式 %2 都替换为 DefaultFormat。</translation>
    </message>
    <message>
        <source>release %1 has no TransposedUpdateFusion; the pass was added in 1.5</source>
        <translation>%1 版本没有 TransposedUpdateFusion；该 Pass 自 1.5 引入</translation>
    </message>
    <message>
        <source>nop_op is true: the transpose moves no data</source>
        <translation>nop_op 为 true：该转置不搬运数据</translation>
    </message>
    <message>
        <source>the node is a transpose with one input, so perm is an attribute</source>
        <translation>该节点是单输入的转置，即 perm 为属性</translation>
    </message>
    <message>
        <source>the node has the attribute perm</source>
        <translation>该节点有属性 perm</translation>
    </message>
    <message>
        <source>the tensor form has a kernel for the node&apos;s dtype</source>
        <translation>张量输入形式有支持该节点数据类型的内核</translation>
    </message>
    <message>
        <source>Converts the attribute perm of a transpose to a tensor input. Nothing is fused.</source>
        <translation>将转置的属性 perm 转为张量输入。不做任何融合。</translation>
    </message>
    <message>
        <source>group is above 1 and equals the input and output channel counts</source>
        <translation>group 大于 1，且等于输入和输出的通道数</translation>
    </message>
    <message>
        <source>group is %1, and the shapes are %2 and %3</source>
        <translation>group 为 %1，而形状为 %2 和 %3</translation>
    </message>
    <message>
        <source>Replaces a depthwise Conv2D with DepthwiseConv2dNative.</source>
        <translation>将深度卷积形式的 Conv2D 替换为 DepthwiseConv2dNative。</translation>
    </message>
    <message>
        <source>Replaces the input gradient of a depthwise convolution with the depthwise kernel.</source>
        <translation>将深度卷积的输入梯度替换为深度卷积内核。</translation>
    </message>
    <message>
        <source>Replaces the filter gradient of a depthwise convolution with the depthwise kernel.</source>
        <translation>将深度卷积的卷积核梯度替换为深度卷积内核。</translation>
    </message>
    <message>
        <source>the Dropout has no attribute keep_prob</source>
        <translation>Dropout 没有属性 keep_prob</translation>
    </message>
    <message>
        <source>the mask has no other user</source>
        <translation>掩码没有其他使用者</translation>
    </message>
    <message>
        <source>Replaces a Dropout and its gradient with one DropoutGenMask and two DropoutDoMask.</source>
        <translation>将 Dropout 及其梯度替换为一个 DropoutGenMask 和两个 DropoutDoMask。</translation>
    </message>
    <message>
        <source>Replaces a Dropout that has no gradient with a DropoutGenMask and a DropoutDoMask.</source>
        <translation>将没有梯度的 Dropout 替换为 DropoutGenMask 和 DropoutDoMask。</translation>
    </message>
    <message>
        <source>Replaces a MaxPool and its gradient with MaxPoolWithArgmax and MaxPoolGradWithArgmax.</source>
        <translation>将 MaxPool 及其梯度替换为 MaxPoolWithArgmax 和 MaxPoolGradWithArgmax。</translation>
    </message>
    <message>
        <source>Sets the shape of an argmax to that of the device&apos;s bit mask.</source>
        <translation>将 argmax 的形状设为设备侧位掩码的形状。</translation>
    </message>
    <message>
        <source>Sets the shape of a gradient&apos;s argmax input to that of the device&apos;s bit mask.</source>
        <translation>将梯度的 argmax 输入的形状设为设备侧位掩码的形状。</translation>
    </message>
    <message>
        <source>the node has no such operand</source>
        <translation>该节点没有这样的输入</translation>
    </message>
    <message>
        <source>expected alpha = 1, got %1</source>
        <translation>alpha 应为 1，实际为 %1</translation>
    </message>
    <message>
        <source>the node changes the dtype</source>
        <translation>该节点改变了数据类型</translation>
    </message>
    <message>
        <source>the operands are not both matrices</source>
        <translation>两个输入不全是矩阵</translation>
    </message>
    <message>
        <source>the operator of release 1.3 is equivalent</source>
        <translation>1.3 版本的算子与之等价</translation>
    </message>
    <message>
        <source>the node has no numeric pad_mode</source>
        <translation>该节点没有数字形式的 pad_mode</translation>
    </message>
    <message>
        <source>Converts the configuration operands of later releases to attributes, as in release 1.3. This pass is specific to PassLens.</source>
        <translation>将后续版本以输入形式传递的配置改为算子属性，与 1.3 版本一致。此 Pass 为 PassLens 自有。</translation>
    </message>
    <message>
        <source>a configuration argument is a constant operand, or an attribute under another name</source>
        <translation>某个配置参数是常量输入，或是名称不同的属性</translation>
    </message>
    <message>
        <source>Replaces an operator of another release with its equivalent in release 1.3. This pass is specific to PassLens.</source>
        <translation>将其他版本的算子替换为 1.3 版本的对应算子。此 Pass 为 PassLens 自有。</translation>
    </message>
    <message>
        <source>Converts a constant shape, axis or type operand to an attribute.</source>
        <translation>将常量形状、轴或类型输入转为属性。</translation>
    </message>
    <message>
        <source>the node has a constant operand that kernels take as an attribute</source>
        <translation>该节点的某个常量输入在内核中应作为属性</translation>
    </message>
    <message>
        <source>Converts a numeric pad_mode to its name.</source>
        <translation>将以数字表示的 pad_mode 改为名称。</translation>
    </message>
    <message>
        <source>pad_mode is a number</source>
        <translation>pad_mode 是数字</translation>
    </message>
    <message>
        <source>Converts the remaining constant numbers to tensors.</source>
        <translation>将其余的常量数值转为张量。</translation>
    </message>
    <message>
        <source>only the tuple&apos;s elements are used</source>
        <translation>只有元组的元素被使用</translation>
    </message>
    <message>
        <source>a node uses the entire tuple</source>
        <translation>有节点使用整个元组</translation>
    </message>
    <message>
        <source>the node already has two results</source>
        <translation>该节点已有两个结果</translation>
    </message>
    <message>
        <source>the node has one result</source>
        <translation>该节点只有一个结果</translation>
    </message>
    <message>
        <source>Rebuilds a result tuple from its elements where the entire tuple is used.</source>
        <translation>在结果元组被整体使用之处，用其元素重建该元组。</translation>
    </message>
    <message>
        <source>Passes the elements of a tuple to a kernel as separate inputs.</source>
        <translation>将元组的元素作为独立的输入传给内核。</translation>
    </message>
    <message>
        <source>Replaces a TupleGetItem of a MakeTuple with the element itself.</source>
        <translation>将对 MakeTuple 的 TupleGetItem 替换为元素本身。</translation>
    </message>
    <message>
        <source>the index is a constant within the tuple&apos;s bounds</source>
        <translation>索引是元组范围内的常量</translation>
    </message>
    <message>
        <source>unsupported release for the pipeline: expected 1.3 to 1.5, got %1</source>
        <translation>流水线不支持此版本：应为 1.3 至 1.5，实际为 %1</translation>
    </message>
    <message>
        <source>The graph contains no %1, which is the root of the pattern.</source>
        <translation>图中没有 %1，而它是模式的根节点。</translation>
    </message>
    <message>
        <source>invalid release: expected a version such as 1.5.2, got %1</source>
        <translation>版本无效：应为形如 1.5.2 的版本号，实际为 %1</translation>
    </message>
    <message>
        <source>the node matches %1</source>
        <translation>该节点匹配 %1</translation>
    </message>
    <message>
        <source>%1 has at most one user</source>
        <translation>%1 至多有一个使用者</translation>
    </message>
    <message>
        <source>%1 has a single element</source>
        <translation>%1 只有一个元素</translation>
    </message>
    <message>
        <source>The result is now 1 if any check overflows, instead of the number of checks that overflow.</source>
        <translation>现在只要任一检查发现溢出，结果即为 1，而不再是发现溢出的检查个数。</translation>
    </message>
    <message>
        <source>the node has no inputs</source>
        <translation>该节点没有输入</translation>
    </message>
    <message>
        <source>release %1 has no FloatStatusAddNFusion; the pass was added in 1.8</source>
        <translation>%1 版本没有 FloatStatusAddNFusion；该 Pass 自 1.8 引入</translation>
    </message>
    <message>
        <source>the node is an AddN</source>
        <translation>该节点是 AddN</translation>
    </message>
    <message>
        <source>from release 2.1, the node has no dynamic shape</source>
        <translation>自 2.1 版本起，该节点没有动态形状</translation>
    </message>
    <message>
        <source>The result preserves only whether the overflow count is zero.</source>
        <translation>结果只保留溢出计数是否为零这一信息。</translation>
    </message>
    <message>
        <source>The target device</source>
        <translation>编译的目标设备</translation>
    </message>
    <message>
        <source>The graph-kernel optimization level; 0 disables graph kernel</source>
        <translation>图算融合优化级别；0 表示关闭图算融合</translation>
    </message>
    <message>
        <source>The generator of the fused kernels</source>
        <translation>融合内核的生成器</translation>
    </message>
    <message>
        <source>Comma-separated passes that run regardless of the level and the device</source>
        <translation>不论级别和设备都运行的 Pass，以逗号分隔</translation>
    </message>
    <message>
        <source>Comma-separated passes to disable</source>
        <translation>要禁用的 Pass，以逗号分隔</translation>
    </message>
    <message>
        <source>The options above in MindSpore&apos;s syntax, such as &quot;--opt_level=1 --enable_pass=1.2&quot;</source>
        <translation>以 MindSpore 的语法给出上述选项，如 &quot;--opt_level=1 --enable_pass=1.2&quot;</translation>
    </message>
    <message>
        <source>%1: expected %3 consumers, got %2</source>
        <translation>%1：应有 %3 个消费者，实际为 %2</translation>
    </message>
    <message>
        <source>number_split is %1, but the Concat has %2 inputs</source>
        <translation>number_split 为 %1，但 Concat 有 %2 个输入</translation>
    </message>
    <message>
        <source>the user %1 is not a TupleGetItem</source>
        <translation>使用者 %1 不是 TupleGetItem</translation>
    </message>
    <message>
        <source>%1: expected the Concat input&apos;s type %3, got %2</source>
        <translation>%1：应为 Concat 输入的类型 %3，实际为 %2</translation>
    </message>
    <message>
        <source>the TupleGetItem users are not in index order</source>
        <translation>各 TupleGetItem 使用者未按索引顺序排列</translation>
    </message>
    <message>
        <source>the node is a SplitWithOverlap of a Concat</source>
        <translation>该节点是以 Concat 为输入的 SplitWithOverlap</translation>
    </message>
    <message>
        <source>each consumer is a TupleGetItem with one consumer</source>
        <translation>每个消费者都是只有一个消费者的 TupleGetItem</translation>
    </message>
    <message>
        <source>the slices equal the inputs of the Concat; no release checks this</source>
        <translation>各切片与 Concat 的输入一致；所有版本都未检查这一点</translation>
    </message>
    <message>
        <source>Removes a Concat along the batch and the SplitWithOverlap that splits it again.</source>
        <translation>删除沿 batch 维的 Concat，以及将其再次切开的 SplitWithOverlap。</translation>
    </message>
    <message>
        <source>invalid value for rates: expected two integers up to 1000000, such as 1:2, got %1</source>
        <translation>rates 的值无效：应为两个不超过 1000000 的整数（如 1:2），实际为 %1</translation>
    </message>
    <message>
        <source>Splits a chain of convolutions into two branches, along the batch if the batch size is above 1 and otherwise along the height.</source>
        <translation>将卷积链切成两个分支：batch 大于 1 时沿 batch 维切分，否则沿高度切分。</translation>
    </message>
    <message>
        <source>The size ratio of the two branches, used as written and not reduced</source>
        <translation>两个分支的大小比例，按原样使用，不约分</translation>
    </message>
    <message>
        <source>Replay this release exactly, including its bugs, such as 1.5.2</source>
        <translation>精确重放此版本（包括其缺陷），如 1.5.2</translation>
    </message>
    <message>
        <source>unknown pass %1; run &quot;passlens passes&quot; to list the built-in passes</source>
        <translation>未知的 Pass %1；可运行“passlens passes”列出内置 Pass</translation>
    </message>
    <message>
        <source>unknown option %1: expected one of %2</source>
        <translation>未知的选项 %1：应为 %2 之一</translation>
    </message>
    <message>
        <source>%1 calls are never merged</source>
        <translation>%1 调用不会被合并</translation>
    </message>
    <message>
        <source>The dump omits the elements of a constant; the two constants are assumed to be equal.</source>
        <translation>Dump 省略了常量的元素；此处假定两个常量相等。</translation>
    </message>
    <message>
        <source>no earlier call is equivalent</source>
        <translation>之前没有等价的调用</translation>
    </message>
    <message>
        <source>the node has no side effects</source>
        <translation>该节点没有副作用</translation>
    </message>
    <message>
        <source>Merges equivalent calls.</source>
        <translation>合并等价的调用。</translation>
    </message>
    <message>
        <source>the node</source>
        <translation>该节点</translation>
    </message>
    <message>
        <source>the kernel graph is only part of the program; later steps are compared with this step</source>
        <translation>该内核图只是程序的一部分；后续步骤改与此步骤比较</translation>
    </message>
    <message>
        <source>the step introduces a constant whose elements the dump omits</source>
        <translation>该步骤引入了一个常量，而 Dump 省略了其元素</translation>
    </message>
    <message>
        <source>The candidates are an approximation of those that the vendor&apos;s library returns.</source>
        <translation>这些候选项是对厂商算子库查询结果的近似。</translation>
    </message>
    <message>
        <source>expected 1 user, got %1</source>
        <translation>应有 1 个使用者，实际为 %1</translation>
    </message>
    <message>
        <source>the node&apos;s user is %1</source>
        <translation>该节点的使用者是 %1</translation>
    </message>
    <message>
        <source>%1 has no kernel that accepts %2</source>
        <translation>%1 没有接受 %2 的内核</translation>
    </message>
    <message>
        <source>%1 has no kernel that produces %2</source>
        <translation>%1 没有输出 %2 的内核</translation>
    </message>
    <message>
        <source>the directory cannot be read: %1</source>
        <translation>无法读取目录：%1</translation>
    </message>
    <message>
        <source>invalid value for %1: expected one of %3, got %2</source>
        <translation>%1 的值无效：应为 %3 之一，实际为 %2</translation>
    </message>
    <message>
        <source>the next producer is ungrouped and element-wise, with input count %1 and user count %2</source>
        <translation>下一个生产者是未分组的逐元素节点，输入个数为 %1，使用者个数为 %2</translation>
    </message>
    <message>
        <source>below %1 members, the next producer is added if it is ungrouped and element-wise, with input count %2 and user count %3</source>
        <translation>成员少于 %1 个时，下一个生产者若是未分组的逐元素节点，且输入个数为 %2、使用者个数为 %3，则加入融合组</translation>
    </message>
    <message>
        <source>up to %1 ungrouped element-wise producers with one input and one user are added</source>
        <translation>至多加入 %1 个单输入、单使用者且未分组的逐元素生产者</translation>
    </message>
    <message>
        <source>the next producer is an ungrouped %1</source>
        <translation>下一个生产者是未分组的 %1</translation>
    </message>
    <message>
        <source>the group has at least %1 members</source>
        <translation>融合组至少有 %1 个成员</translation>
    </message>
    <message>
        <source>the group&apos;s member count is %1, because %2</source>
        <translation>融合组只有 %1 个成员，原因：%2</translation>
    </message>
    <message>
        <source>there is no next producer</source>
        <translation>没有下一个生产者</translation>
    </message>
    <message>
        <source>expected the kernel category &quot;%2&quot;, got %1</source>
        <translation>内核类别应为“%2”，实际为 %1</translation>
    </message>
    <message>
        <source>%1 has input count %2 and user count %3</source>
        <translation>%1 的输入个数为 %2，使用者个数为 %3</translation>
    </message>
    <message>
        <source>no input or output needs a conversion</source>
        <translation>输入和输出都不需要转换</translation>
    </message>
    <message>
        <source>The kernel table has no row for %1, so the node stays in DefaultFormat.</source>
        <translation>内核表中没有 %1 对应的行，因此该节点保持 DefaultFormat。</translation>
    </message>
    <message>
        <source>No kernel supports the node&apos;s dtypes, so float16 runs as float32.</source>
        <translation>没有内核支持该节点的数据类型，因此 float16 升精度为 float32 运行。</translation>
    </message>
    <message>
        <source>No kernel supports the node&apos;s dtypes, so float32 runs as float16, and int64 as int32.</source>
        <translation>没有内核支持该节点的数据类型，因此 float32 降精度为 float16、int64 降为 int32 运行。</translation>
    </message>
    <message>
        <source>No kernel of %1 supports %2, so the node stays in DefaultFormat.</source>
        <translation>%1 没有支持 %2 的内核，因此该节点保持 DefaultFormat。</translation>
    </message>
    <message>
        <source>line %1 of the previous file</source>
        <translation>变化前文件的第 %1 行</translation>
    </message>
    <message>
        <source>ambiguous: several nodes have this label</source>
        <translation>有歧义：多个节点都有此标签</translation>
    </message>
    <message>
        <source>%1 has the attribute %2</source>
        <translation>%1 带有属性 %2</translation>
    </message>
    <message>
        <source>input %1 of %2: expected %4, got %3</source>
        <translation>%2 的输入 %1：应为 %4，实际为 %3</translation>
    </message>
    <message>
        <source>root node: expected %2, got %1</source>
        <translation>根节点：应为 %2，实际为 %1</translation>
    </message>
    <message>
        <source>invalid pattern: expected at most one variadic input per call</source>
        <translation>模式无效：每个调用最多只能有一个不定长输入</translation>
    </message>
    <message>
        <source>%1: expected %3 inputs, got %2</source>
        <translation>%1：应有 %3 个输入，实际为 %2 个</translation>
    </message>
    <message>
        <source>cannot encode the PNG: %1</source>
        <translation>无法编码 PNG：%1</translation>
    </message>
    <message>
        <source>the %1 file is corrupt or truncated</source>
        <translation>%1 文件已损坏或被截断</translation>
    </message>
    <message>
        <source>the node is the tail of a chain of directly connected convolutions</source>
        <translation>该节点是一串直接相连的卷积的链尾</translation>
    </message>
    <message>
        <source>each earlier convolution has exactly one recorded consumer</source>
        <translation>之前的每个卷积都恰有一个已记录的消费者</translation>
    </message>
    <message>
        <source>chains of length 2 are not split along the batch</source>
        <translation>长度为 2 的链不沿 batch 维切分</translation>
    </message>
    <message>
        <source>in H mode, the overlap does not extend above row 0</source>
        <translation>H 模式下，重叠区不越过第 0 行</translation>
    </message>
    <message>
        <source>the node is already a branch, with device_type %1</source>
        <translation>该节点已是一个分支，device_type 为 %1</translation>
    </message>
    <message>
        <source>the node has no users</source>
        <translation>该节点没有使用者</translation>
    </message>
    <message>
        <source>%1 feeds an earlier split, so %2 consumers are recorded</source>
        <translation>%1 是先前某次切分的输入，因此记录了 %2 个消费者</translation>
    </message>
    <message>
        <source>ratio would be (%1, %2): the overlap leaves a branch empty</source>
        <translation>ratio 将为 (%1, %2)：重叠区使一个分支为空</translation>
    </message>
    <message>
        <source>the overlap of %1 rows exceeds the split boundary at row %2</source>
        <translation>%1 行的重叠区超出了位于第 %2 行的切分边界</translation>
    </message>
    <message>
        <source>the rates assign all %1 batch items to the first branch; Lite would split anyway</source>
        <translation>按此比例，全部 %1 个样本都会分给第一个分支；Lite 仍会切分</translation>
    </message>
    <message>
        <source>the archive is truncated or corrupt at this entry: %1</source>
        <translation>压缩包在此条目处被截断或已损坏：%1</translation>
    </message>
    <message>
        <source>the archive exceeds the limit of %1 files</source>
        <translation>压缩包中的文件数超过 %1 个的上限</translation>
    </message>
    <message>
        <source>entry rejected: the path points outside the archive</source>
        <translation>已拒绝该条目：其路径指向压缩包之外</translation>
    </message>
    <message>
        <source>the unpacked size of the archive exceeds the limit of %1 GiB</source>
        <translation>压缩包解压后的大小超过 %1 GiB 的上限</translation>
    </message>
    <message>
        <source>the link target is not a file in the archive</source>
        <translation>链接目标不是压缩包内的文件</translation>
    </message>
    <message>
        <source>the result already has the format and dtype of the updated weight</source>
        <translation>结果的格式和数据类型已与所更新的权重相同</translation>
    </message>
    <message>
        <source>  Run &quot;passlens explain&quot; to see why nothing matched.</source>
        <translation>  可运行“passlens explain”查看未匹配的原因。</translation>
    </message>
    <message>
        <source>Left in DefaultFormat (no kernel table row): %1</source>
        <translation>因内核表中没有对应行而保持 DefaultFormat：%1</translation>
    </message>
    <message>
        <source>Compared with the default pipeline: %1</source>
        <translation>与默认流水线相比：%1</translation>
    </message>
    <message>
        <source>expected KEY=VALUE, got &quot;%1&quot;</source>
        <translation>应为 KEY=VALUE 形式，实际为“%1”</translation>
    </message>
    <message>
        <source>Extracting</source>
        <translation>正在解压</translation>
    </message>
    <message>
        <source>expected a graph, got a run; specify a step, as in %1@last</source>
        <translation>应为一张图，实际为运行记录；请指定步骤，如 %1@last</translation>
    </message>
    <message>
        <source>steps %1 are all named %2; using the first</source>
        <translation>步骤 %1 都名为 %2；使用第一个</translation>
    </message>
    <message>
        <source>the predecessor step is corrupt; comparing with %1 instead</source>
        <translation>前一步已损坏；改与 %1 比较</translation>
    </message>
    <message>
        <source>Skipped steps: %1</source>
        <translation>已跳过的步骤：%1</translation>
    </message>
    <message>
        <source>cannot write to standard output</source>
        <translation>无法写入标准输出</translation>
    </message>
    <message>
        <source>invalid value for --rewrite: expected at most %2, the rewrite count of the step, got %1</source>
        <translation>--rewrite 的值无效：应不大于该步骤的改写数 %2，实际为 %1</translation>
    </message>
    <message>
        <source>%1 is drawn inline in its users; specify one of the users</source>
        <translation>%1 内联绘制在其使用者中；请指定其中一个使用者</translation>
    </message>
    <message>
        <source>Inputs generated from the seed: %1, such as %2.</source>
        <translation>由随机种子生成的输入：%1 个，如 %2。</translation>
    </message>
    <message>
        <source>other operators: %1</source>
        <translation>另有 %1 种算子</translation>
    </message>
    <message>
        <source>Steps that change the match count</source>
        <translation>匹配数发生变化的步骤</translation>
    </message>
    <message>
        <source>unknown --set key: expected c0, groups, hidden_size, input_size or reshape_type, got &quot;%1&quot;</source>
        <translation>未知的 --set 键：应为 c0、groups、hidden_size、input_size 或 reshape_type，实际为“%1”</translation>
    </message>
    <message>
        <source>invalid value for %1: expected an integer from 1 to %3, got &quot;%2&quot;</source>
        <translation>%1 的值无效：应为 1 到 %3 的整数，实际为“%2”</translation>
    </message>
    <message>
        <source>the node has unbalanced brackets</source>
        <translation>节点的括号不配对</translation>
    </message>
    <message>
        <source>invalid overflow record</source>
        <translation>无效的溢出记录</translation>
    </message>
    <message>
        <source>invalid IO column: expected &quot;input&quot; or &quot;output&quot;, got &quot;%1&quot;</source>
        <translation>IO 列无效：应为“input”或“output”，实际为“%1”</translation>
    </message>
    <message>
        <source>the row has more cells than the header</source>
        <translation>该行的单元格多于表头</translation>
    </message>
    <message>
        <source>invalid %2: expected a number, got &quot;%1&quot;</source>
        <translation>%2 无效：应为数字，实际为“%1”</translation>
    </message>
    <message>
        <source>invalid DOT syntax</source>
        <translation>DOT 语法无效</translation>
    </message>
    <message>
        <source>invalid JSON syntax</source>
        <translation>JSON 语法无效</translation>
    </message>
    <message>
        <source>the protobuf text is truncated or malformed: %1</source>
        <translation>protobuf 文本被截断或格式错误：%1</translation>
    </message>
    <message>
        <source>the Lite model is corrupt or truncated</source>
        <translation>Lite 模型已损坏或被截断</translation>
    </message>
    <message>
        <source>the model is encrypted; export it without a key</source>
        <translation>模型已加密；请不带密钥重新导出</translation>
    </message>
    <message>
        <source>unsupported byte order: expected a little-endian model, got a big-endian one</source>
        <translation>不支持的字节序：应为小端序模型，实际为大端序</translation>
    </message>
    <message>
        <source>dtype %1 is not supported by the simulator</source>
        <translation>仿真器不支持数据类型 %1</translation>
    </message>
    <message>
        <source>unsupported element size for a device format: expected 1, 2, 4 or 8 bytes, got %1</source>
        <translation>设备格式不支持该元素大小：应为 1、2、4 或 8 字节，实际为 %1</translation>
    </message>
    <message>
        <source>the operand is not a sequence with an element at index %1</source>
        <translation>输入不是含有索引 %1 处元素的序列</translation>
    </message>
    <message>
        <source>type mismatch for parameter %1: expected %2, got %3</source>
        <translation>参数 %1 的类型不匹配：应为 %2，实际为 %3</translation>
    </message>
    <message>
        <source>invalid convolution attributes: expected positive kernel_size, strides and dilations</source>
        <translation>卷积属性无效：kernel_size、strides 和 dilations 应为正数</translation>
    </message>
    <message>
        <source>index %1 is out of range for an axis of size %2</source>
        <translation>索引 %1 越界，轴的大小为 %2</translation>
    </message>
    <message>
        <source>DynamicRNN: the seq_length operand is not supported by the simulator</source>
        <translation>DynamicRNN：仿真器不支持 seq_length 输入</translation>
    </message>
    <message>
        <source>LSTM: only one unidirectional layer without projection is supported</source>
        <translation>LSTM：只支持不带投影的单层单向网络</translation>
    </message>
    <message>
        <source>Transpose: the device shapes are inconsistent with the input and output formats</source>
        <translation>Transpose：设备侧形状与输入、输出格式不符</translation>
    </message>
    <message>
        <source>Dropout masks are generated from the seed and the element count, not by the device&apos;s random number generator.</source>
        <translation>Dropout 掩码由随机种子和元素个数生成，并非来自设备的随机数生成器。</translation>
    </message>
    <message>
        <source>Collective operators are simulated with a single rank.</source>
        <translation>集合通信算子按单卡仿真。</translation>
    </message>
    <message>
        <source>Label jumps are not executed: only the entry kernel graph runs, once and in order.</source>
        <translation>不执行标签跳转：只将入口内核图按顺序运行一次。</translation>
    </message>
    <message>
        <source>output shape mismatch: the dump declares %2, got (%1)</source>
        <translation>输出形状不匹配：Dump 中声明为 %2，实际为 (%1)</translation>
    </message>
    <message>
        <source>invalid element in a tensor constant: expected a number, got &quot;%1&quot;</source>
        <translation>张量常量中的元素无效：应为数字，实际为“%1”</translation>
    </message>
    <message>
        <source>a result is NaN</source>
        <translation>结果为 NaN</translation>
    </message>
    <message>
        <source>a value is out of range for the narrower dtype</source>
        <translation>数值超出较窄数据类型的范围</translation>
    </message>
    <message>
        <source>an accumulated sum of products is out of range</source>
        <translation>乘积累加和超出范围</translation>
    </message>
    <message>
        <source>an operand is out of range for the cube unit&apos;s float16</source>
        <translation>输入超出 Cube 单元的 float16 范围</translation>
    </message>
    <message>
        <source>a result is out of range</source>
        <translation>结果超出范围</translation>
    </message>
    <message>
        <source>oneDNN rejected the convolution: %1</source>
        <translation>oneDNN 拒绝执行该卷积：%1</translation>
    </message>
    <message>
        <source>concatenation: expected at least one tensor, got none</source>
        <translation>拼接：应至少有一个张量，实际没有</translation>
    </message>
    <message>
        <source>invalid tensor shape (%1)</source>
        <translation>张量形状 (%1) 无效</translation>
    </message>
    <message>
        <source>shapes (%1) and (%2) are incompatible</source>
        <translation>形状 (%1) 与 (%2) 不兼容</translation>
    </message>
    <message>
        <source>cannot compute the minimum or maximum of zero elements</source>
        <translation>没有元素，无法求最大值或最小值</translation>
    </message>
    <message>
        <source>unsupported attention: expected dense or causal attention without dropout or padding_mask, in layout BSH, BNSD, SBH or BSND</source>
        <translation>注意力配置不受支持：应为不带 Dropout 和 padding_mask 的稠密或因果注意力，排布为 BSH、BNSD、SBH 或 BSND</translation>
    </message>
    <message>
        <source>unsupported graph input: expected a tensor or a number</source>
        <translation>图的输入不受支持：应为张量或数值</translation>
    </message>
    <message>
        <source>an operand is unresolved in the dump</source>
        <translation>Dump 中有未解析的输入</translation>
    </message>
    <message>
        <source>operand %1 belongs to a subgraph that is not executing</source>
        <translation>输入 %1 属于未在执行的子图</translation>
    </message>
    <message>
        <source>subgraph %1 is incomplete in the file</source>
        <translation>文件中的子图 %1 不完整</translation>
    </message>
    <message>
        <source>call of %1: expected %2 arguments, got %3</source>
        <translation>调用 %1：应有 %2 个实参，实际为 %3 个</translation>
    </message>
    <message>
        <source>call limit exceeded: the graph has made %1 calls and may contain an infinite loop</source>
        <translation>超出调用次数上限：图已进行 %1 次调用，可能存在死循环</translation>
    </message>
    <message>
        <source>the callee is not a graph</source>
        <translation>被调用对象不是图</translation>
    </message>
    <message>
        <source>Outputs that the simulator cannot compute are read from the device&apos;s tensor dump.</source>
        <translation>仿真器无法计算的输出取自设备的张量 Dump。</translation>
    </message>
    <message>
        <source>unsupported pooling input: expected a rank-4 tensor in NCHW format</source>
        <translation>池化输入不受支持：应为 NCHW 格式的 4 维张量</translation>
    </message>
    <message>
        <source>the line is not a valid node statement</source>
        <translation>该行不是有效的节点语句</translation>
    </message>
    <message>
        <source>the file contains no graph in any format that PassLens reads</source>
        <translation>文件中没有 PassLens 能读取的任何格式的图</translation>
    </message>
    <message>
        <source>shape mismatch: expected a shape compatible with the node&apos;s type %3, got (%1) in format %2</source>
        <translation>形状不符：应与节点类型 %3 兼容，实际为 %2 格式下的 (%1)</translation>
    </message>
    <message>
        <source>A dump directory, a parent of one, or an archive of either</source>
        <translation>Dump 目录、其上级目录，或二者之一的压缩包</translation>
    </message>
    <message>
        <source>an id, a full name, or a unique name suffix</source>
        <translation>ID、全名，或能唯一确定节点的名称后缀</translation>
    </message>
    <message>
        <source>the .npy header has no field %1</source>
        <translation>.npy 文件头缺少 %1 字段</translation>
    </message>
    <message>
        <source>the .npy format does not support the dtype %1</source>
        <translation>.npy 格式不支持数据类型 %1</translation>
    </message>
    <message>
        <source>unknown format %1</source>
        <translation>未知的格式 %1</translation>
    </message>
    <message>
        <source>unknown dtype %1</source>
        <translation>未知的数据类型 %1</translation>
    </message>
    <message>
        <source>input %1: expected a tensor, got %2</source>
        <translation>输入 %1：应为张量，实际为 %2</translation>
    </message>
    <message>
        <source>%1: expected %3, got %2</source>
        <translation>%1：应为 %3，实际为 %2</translation>
    </message>
    <message>
        <source>a pass named %1 is already registered</source>
        <translation>名为 %1 的 Pass 已注册</translation>
    </message>
    <message>
        <source>nothing in the pipeline is named %1; &quot;passlens passes --pipeline %2&quot; lists the stages</source>
        <translation>流水线中没有名为 %1 的项；可用“passlens passes --pipeline %2”列出各阶段</translation>
    </message>
    <message>
        <source>invalid project file: expected a number for the parameter %1 in &quot;filled&quot;, got &quot;%2&quot;</source>
        <translation>项目文件无效：“filled”中参数 %1 的值应为数字，实际为“%2”</translation>
    </message>
    <message>
        <source>expected more than %1 ports, got %2</source>
        <translation>端口数应大于 %1，实际为 %2</translation>
    </message>
    <message>
        <source>no operand is a constant number or a tuple of them</source>
        <translation>没有操作数是数值常量或数值常量元组</translation>
    </message>
    <message>
        <source>no operand is a tuple of tensors</source>
        <translation>没有操作数是张量元组</translation>
    </message>
    <message>
        <source>expected a constant index below %2, got %1</source>
        <translation>应为小于 %2 的常量索引，实际为 %1</translation>
    </message>
    <message>
        <source>invalid value for --fill %1: expected a number, got &quot;%2&quot;</source>
        <translation>--fill %1 的值无效：应为数字，实际为“%2”</translation>
    </message>
    <message>
        <source>invalid %1 of the pass %2: expected a number, got &quot;%3&quot;</source>
        <translation>Pass %2 的 %1 无效：应为数字，实际为“%3”</translation>
    </message>
    <message>
        <source>unsupported channel_multiplier: expected 1, got %1</source>
        <translation>不支持的 channel_multiplier：应为 1，实际为 %1</translation>
    </message>
    <message>
        <source>argmax index out of range: expected 0 to %1, got %2</source>
        <translation>argmax 索引越界：应为 0 到 %1，实际为 %2</translation>
    </message>
</context>
</TS>
